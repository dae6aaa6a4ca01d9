package dev.ovdsl.cli;

import dev.ovdsl.models.Models;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.models.hub.Hub;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ir.Ir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// The model that a subcommand works on, and its `--shape`.
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class ModelArgument {
    static final String EXPORTED = Checkpoint.EXPORTED;

    @Parameters(
            index = "0",
            paramLabel = "MODEL",
            description = "A Hugging Face name, a folder with a checkpoint or an export, or an IR file (.xml).")
    String text;

    @Option(
            names = "--shape",
            paramLabel = "SIZES",
            converter = Shapes.Parser.class,
            description = "Sizes by name, as in batch=1,tokens=1..512, or by input, as in image=[1,3,224,224].")
    Shapes shapes = Shapes.NONE;

    /// A model, and the files that came with it.
    record Loaded(Model model, Checkpoint files) {}

    Loaded load(Bars bars) {
        return load(bars, shapes);
    }

    Loaded load(Bars bars, Shapes fixed) {
        Path path = Path.of(text);
        if (!Files.isDirectory(path) && text.toLowerCase(Locale.ROOT).endsWith(".xml")) {
            return read(path, fixed);
        }
        if (Files.isDirectory(path) && Checkpoint.open(path).export().isPresent()) {
            return read(path.resolve(EXPORTED), fixed);
        }
        var checkpoint = Checkpoint.open(text, Hub.fromEnvironment().withProgress(bars));
        return new Loaded(fixed.applyToInputs(Models.load(checkpoint, fixed.sizes())), checkpoint);
    }

    private static Loaded read(Path xml, Shapes fixed) {
        Model model = fixed.applyTo(Ir.read(xml));
        return new Loaded(model, Checkpoint.open(xml.toAbsolutePath().resolveSibling(".")));
    }
}
