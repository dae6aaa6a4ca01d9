package dev.ovdsl.cli;

import dev.ovdsl.models.Models;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.models.hub.Hub;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.ir.Ir;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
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

    /// A model, and the files that came with it. Those beside a lone IR file are not its own.
    record Loaded(Model model, @Nullable Checkpoint files, boolean isIr) {}

    boolean isOnnx() {
        return text.toLowerCase(Locale.ROOT).endsWith(".onnx") && Files.isRegularFile(Path.of(text));
    }

    /// The last part of the name or folder, such as `all-MiniLM-L6-v2`.
    String shortName() {
        Path path = Path.of(text).toAbsolutePath().normalize();
        String name = String.valueOf((path.endsWith(EXPORTED) ? path.resolveSibling("") : path).getFileName());
        return name.replaceFirst("(?i)\\.xml$|@.*", "");
    }

    Model load(PrintWriter err) {
        try (var bars = new Bars(err)) {
            return load(bars).model();
        }
    }

    Loaded load(Bars bars) {
        return load(bars, shapes);
    }

    Loaded load(Bars bars, Shapes fixed) {
        Path path = Path.of(text);
        if (!Files.isDirectory(path) && text.toLowerCase(Locale.ROOT).endsWith(".xml")) {
            return read(path, fixed);
        }
        Problem.require(!isOnnx(), "%s is an ONNX file, which only run and bench take", text);
        if (Files.isDirectory(path) && Checkpoint.open(path).export().isPresent()) {
            return read(path.resolve(EXPORTED), fixed);
        }
        var checkpoint = Checkpoint.open(text, Hub.fromEnvironment().withProgress(bars));
        return new Loaded(fixed.applyToInputs(Models.load(checkpoint, fixed.sizes())), checkpoint, false);
    }

    private static Loaded read(Path xml, Shapes fixed) {
        Model model = fixed.applyTo(Ir.read(xml));
        Path folder = xml.toAbsolutePath().resolveSibling(".");
        return new Loaded(model, xml.endsWith(EXPORTED) ? Checkpoint.open(folder) : null, true);
    }
}
