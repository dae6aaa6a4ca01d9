package dev.ovdsl.dsl.serve;

import dev.ovdsl.ops.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// How to publish a model. It is immutable: each method returns changed options.
public final class PublishOptions {
    static final PublishOptions DEFAULT = new PublishOptions(null, List.of());

    private final @Nullable String device;
    private final List<Path> files;

    private PublishOptions(@Nullable String device, List<Path> files) {
        this.device = device;
        this.files = files;
    }

    /// Serves the model on this device. Otherwise the config keeps the device that it names, or gets `CPU`.
    public PublishOptions device(String name) {
        Problem.require(
                name != null && name.matches("[\\w.:,()-]+"), "\"%s\" is no device, such as CPU or GPU.1", name);
        return new PublishOptions(name, files);
    }

    /// Copies these files into the version's folder: a language model's config and tokenizer.
    public PublishOptions files(List<Path> companions) {
        return new PublishOptions(device, List.copyOf(companions));
    }

    String deviceOver(@Nullable String configured) {
        return device != null ? device : Objects.requireNonNullElse(configured, "CPU");
    }

    boolean mayRunOnCpu() {
        return device == null || !(device.startsWith("GPU") || device.startsWith("NPU"));
    }

    List<Path> companions() {
        return files;
    }
}
