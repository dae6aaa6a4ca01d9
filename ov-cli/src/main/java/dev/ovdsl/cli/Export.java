package dev.ovdsl.cli;

import dev.ovdsl.ops.ir.Ir;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Writes a model as OpenVINO IR.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class Export extends Subcommand {
    @Mixin
    private ModelArgument source;

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for openvino_model.xml and .bin.")
    private Path folder;

    @Override
    public void run() {
        try (var bars = new Bars(err())) {
            ModelArgument.Loaded loaded = source.load(bars);
            Path xml = folder.resolve(ModelArgument.EXPORTED);
            Ir.write(loaded.model(), xml);
            Companions.copy(loaded.files(), folder, err());
            out().println("Wrote " + xml);
        }
    }
}
