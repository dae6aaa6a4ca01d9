package dev.ovdsl.dsl.draw;

import dev.ovdsl.dsl.draw.Sketch.Arrow;
import dev.ovdsl.dsl.draw.Sketch.Box;
import dev.ovdsl.ops.Model;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Writes a [Sketch] in Graphviz's language.
final class Dot {
    private static final String STYLE = """
              graph [fontname=Helvetica, labeljust=l, style=rounded, color="#9db4d6"]
              node [fontname=Helvetica, fontsize=11, shape=box, style="rounded,filled", fillcolor=white]
              edge [fontname=Helvetica, fontsize=9, color="#8892a0"]
            """;

    private final StringBuilder text = new StringBuilder();
    private int clusters;

    private record Cluster(Map<String, Cluster> inner, List<String> lines) {
        Cluster() {
            this(new LinkedHashMap<>(), new ArrayList<>());
        }
    }

    private Dot() {}

    static String of(Model model, List<Box> boxes) {
        var root = new Cluster();
        var edges = new StringBuilder();
        for (int index = 0; index < boxes.size(); index++) {
            Box box = boxes.get(index);
            Cluster cluster = root;
            for (String scope : box.scope()) {
                cluster = cluster.inner().computeIfAbsent(scope, _ -> new Cluster());
            }
            cluster.lines().add("n" + index + " [" + attributes(box) + "]");
            for (Arrow arrow : box.arrows()) {
                edges.append("  n" + arrow.from() + " -> n" + index + " [label=" + quote(" " + arrow.type()) + "]\n");
            }
        }
        var dot = new Dot();
        dot.write(root, "  ");
        return "digraph " + quote(model.name()) + " {\n" + STYLE + dot.text + edges + "}\n";
    }

    private void write(Cluster cluster, String indent) {
        cluster.lines().forEach(line -> text.append(indent).append(line).append('\n'));
        cluster.inner().forEach((name, inner) -> {
            text.append(indent + "subgraph cluster" + clusters++ + " {\n" + indent + "  label=" + quote(name) + "\n");
            write(inner, indent + "  ");
            text.append(indent).append("}\n");
        });
    }

    private static String attributes(Box box) {
        var lines = new ArrayList<>(box.weights());
        lines.addFirst(box.title());
        String fill = box.isPort() ? ", fillcolor=\"#dcf3e3\"" : "";
        return "label=" + quote(String.join("\n", lines)) + fill;
    }

    /// Graphviz reads backslash escapes and HTML entities in a quoted string.
    private static String quote(String text) {
        return '"' + text.replaceAll("[\"\\\\]", "\\\\$0").replace("&", "&amp;").replaceAll("\\R", "\\\\n") + '"';
    }
}
