package dev.ovdsl.cli;

import dev.ovdsl.dsl.serve.Server;
import dev.ovdsl.models.calibrate.Calibration;
import dev.ovdsl.models.calibrate.TextSamples;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.compress.Compression;
import dev.ovdsl.ops.compress.WeightFormat;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Writes a model as OpenVINO IR, or publishes it to an inference server.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class Export extends Subcommand {
    @Mixin
    private ModelArgument source;

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for openvino_model.xml and .bin, or the server's repository.")
    private Path folder;

    @Option(names = "--weights", paramLabel = "f16|int8|int4", description = "Compresses the weights.")
    private @Nullable WeightFormat weights;

    @Option(
            names = "--calibrate",
            paramLabel = "FILE",
            description = "Makes activations int8 too, from sample texts, one on each line.")
    private @Nullable Path samples;

    @Option(names = "--server", paramLabel = "ovms|triton", description = "Adds a version to a server's repository.")
    private @Nullable Server server;

    @Option(names = "--name", paramLabel = "NAME", description = "The served name. Default: the last part of MODEL.")
    private @Nullable String name;

    @Option(names = "--device", paramLabel = "DEVICE", description = "The server's device. Default: as it is, or CPU.")
    private @Nullable String device;

    /// The export that `args` ask for if they are just `export MODEL --out DIR`. The JVM cannot keep picocli's classes
    /// in its ahead-of-time cache, and loading them takes about as long as exporting a small model.
    static @Nullable Export plain(String[] args) {
        if (args.length != 4
                || !args[0].equals("export")
                || !List.of("--out", "-o").contains(args[2])) {
            return null;
        }
        if (args[1].startsWith("-") || args[3].startsWith("-")) {
            return null;
        }
        var export = new Export();
        export.source = new ModelArgument();
        export.source.text = args[1];
        export.folder = Path.of(args[3]);
        return export;
    }

    @Override
    public void run() {
        requireUsage(server != null || (name == null && device == null), "--name and --device need --server");
        requireUsage(
                samples == null || weights == null || weights == WeightFormat.INT8,
                "--calibrate gives int8 weights, so it cannot go with --weights " + weights);
        requireUsage(
                !folder.toString().endsWith(".xml") || Files.isDirectory(folder),
                "--out names a folder, in which the model is " + ModelArgument.EXPORTED);
        List<String> texts = samples == null ? List.of() : TextSamples.read(samples);
        Model model;
        List<Path> companions;
        try (var bars = new Bars(err())) {
            ModelArgument.Loaded loaded = source.load(bars);
            model = texts.isEmpty() ? compress(loaded.model()) : calibrate(loaded, texts);
            companions = Companions.of(loaded, err());
        }
        if (server == null) {
            write(model, companions);
        } else {
            publish(server, model, companions);
        }
    }

    private Model compress(Model model) {
        if (weights == null) {
            return model;
        }
        Compression.Result result = Compression.apply(model, weights);
        err().println(result.report());
        return result.model();
    }

    private Model calibrate(ModelArgument.Loaded loaded, List<String> texts) {
        Checkpoint files = Problem.orFail(loaded.files(), "--calibrate needs a tokenizer.json beside the model");
        try (var core = Core.create()) {
            Calibration.Result result = Calibration.fromTexts(core, loaded.model(), files, texts);
            err().println(result.report());
            return result.model();
        }
    }

    private void write(Model model, List<Path> companions) {
        Path xml = folder.resolve(ModelArgument.EXPORTED);
        Ir.write(model, xml, companions);
        Companions.noteStrangers(folder, companions, err());
        report(() -> "Wrote " + xml, json -> json.put("model", xml.toString()));
    }

    private void publish(Server target, Model model, List<Path> companions) {
        String served =
                Objects.requireNonNullElseGet(name, () -> source.shortName().replace(' ', '_'));
        Path version = target.publish(
                model,
                folder,
                served,
                options -> (device == null ? options : options.device(device)).files(companions));
        report(
                () -> "Published " + version,
                json -> json.put("name", served)
                        .put("version", Long.parseLong(version.getFileName().toString()))
                        .put("folder", version.toString()));
        if (target == Server.TRITON) {
            err().println("ovdsl: Triton computes in bf16 on a CPU that has it; docs/servers.md shows how to get f32");
        }
        if (!model.sinks().isEmpty() && companions.stream().noneMatch(f -> f.endsWith("openvino_tokenizer.xml"))) {
            err().println("ovdsl: the server also needs Intel's tokenizer files; see docs/servers.md");
        }
    }
}
