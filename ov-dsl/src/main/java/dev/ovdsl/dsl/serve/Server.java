package dev.ovdsl.dsl.serve;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.files.PathLock;
import dev.ovdsl.ops.files.SafeFiles;
import dev.ovdsl.ops.pass.Passes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/// An inference server that loads models from a folder, its repository.
///
///     Path version = Server.OVMS.publish(model, Path.of("models"), "classifier");
public enum Server {
    /// OpenVINO Model Server.
    OVMS,

    /// NVIDIA Triton, with its OpenVINO backend. Its config cannot ask for accurate arithmetic, so a CPU that has bf16
    /// computes in it unless the server is set up as docs/servers.md shows.
    TRITON;

    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.-]*");

    /// Adds `model` to `repository` as the next version of `name`, brings the server's config up to date, and returns
    /// the version's folder. A running server never sees half a version, and publishers take turns.
    public Path publish(Model model, Path repository, String name) {
        return publish(model, repository, name, UnaryOperator.identity());
    }

    /// Like [#publish(Model, Path, String)], with options.
    public Path publish(Model model, Path repository, String name, UnaryOperator<PublishOptions> options) {
        Problem.require(model != null && repository != null && name != null, "Give a model, a repository and a name");
        Problem.require(
                NAME.matcher(name).matches(),
                "\"%s\" cannot name a served model: use letters, digits and _, and after the first also - and .",
                name);
        PublishOptions chosen = options.apply(PublishOptions.DEFAULT);
        Model served = chosen.mayRunOnCpu() ? Passes.forCpu(model) : model;
        Publisher publisher = this == OVMS ? new Ovms(served, chosen) : new Triton(served, chosen);
        try {
            Files.createDirectories(repository);
            try (var _ = PathLock.acquire(repository.resolve(".ovdsl.lock"))) {
                return publisher.publish(repository, name);
            }
        } catch (IOException e) {
            throw SafeFiles.failure("publish into", repository, e);
        }
    }
}
