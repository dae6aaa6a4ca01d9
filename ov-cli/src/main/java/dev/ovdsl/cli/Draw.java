package dev.ovdsl.cli;

import dev.ovdsl.dsl.draw.Drawing;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Draws a model as one HTML page, or for Graphviz.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class Draw extends Subcommand {
    @Mixin
    private ModelArgument source;

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "FILE",
            description = "A file that ends in .html or .dot.")
    private Path file;

    @Override
    public void run() {
        Drawing.write(source.load(err()), file);
        report(() -> "Wrote " + file, json -> json.put("drawing", file.toString()));
    }
}
