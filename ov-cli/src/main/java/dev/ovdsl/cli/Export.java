package dev.ovdsl.cli;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.compress.Compression;
import dev.ovdsl.ops.compress.WeightFormat;
import dev.ovdsl.ops.ir.Ir;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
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

    @Option(names = "--weights", paramLabel = "FORMAT", description = "Compresses the weights to f16, int8 or int4.")
    private @Nullable String weights;

    @Override
    public void run() {
        WeightFormat format = weights == null ? null : WeightFormat.parse(weights);
        try (var bars = new Bars(err())) {
            ModelArgument.Loaded loaded = source.load(bars);
            Path xml = folder.resolve(ModelArgument.EXPORTED);
            Ir.write(format == null ? loaded.model() : compress(loaded.model(), format), xml);
            Companions.copy(loaded.files(), folder, err());
            out().println("Wrote " + xml);
        }
    }

    private Model compress(Model model, WeightFormat format) {
        Compression.Result result = Compression.apply(model, format);
        out().println(result.report());
        return result.model();
    }
}
