package dev.ovdsl.dsl.draw;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.files.SafeFiles;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.Locale;

/// Draws a model.
///
///     Drawing.write(model, Path.of("model.html"));
public final class Drawing {
    private Drawing() {}

    /// One page that needs no network, with scopes that fold, shapes on the edges and a search by name.
    public static String html(Model model) {
        return Page.of(model, Sketch.of(model));
    }

    /// The graph in Graphviz's DOT language, with a cluster for each scope.
    public static String dot(Model model) {
        return Dot.of(model, Sketch.of(model));
    }

    /// Writes [#html] to a file whose name ends in `.html`, or [#dot] to one that ends in `.dot` or `.gv`.
    public static void write(Model model, Path file) {
        Problem.require(file != null, "A drawing needs a path");
        String text = switch (file.toString().toLowerCase(Locale.ROOT).replaceFirst("(?s).*\\.", "")) {
            case "html", "htm" -> html(model);
            case "dot", "gv" -> dot(model);
            default -> throw Problem.of("cannot write %s: a drawing's name ends in .html or .dot", file);
        };
        SafeFiles.replace(file, channel -> Channels.newOutputStream(channel).write(text.getBytes(UTF_8)));
    }
}
