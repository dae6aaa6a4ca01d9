package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The edges of one graph, which may come before its layers, and then join them.
final class Edges {
    record Edge(int fromLayer, int fromPort, int toLayer, int toPort, int line) {}

    /// The layers whose ids count up from 0, which is nearly always all of them.
    private final List<Layer> inOrder = new ArrayList<>();

    private final Map<Integer, Layer> others = new HashMap<>();
    private final List<Edge> early = new ArrayList<>();
    private final Path file;

    Edges(Path file) {
        this.file = file;
    }

    void add(Layer layer) {
        Layer earlier = find(layer.id);
        if (earlier != null) {
            throw Problem.of("its id, %d, is also that of %s on line %d", layer.id, earlier, earlier.line);
        }
        if (layer.id == inOrder.size()) {
            inOrder.add(layer);
        } else {
            others.put(layer.id, layer);
        }
    }

    /// Joins the edge's layers, or keeps it until they have come.
    void add(Edge edge) {
        if (find(edge.fromLayer) != null && find(edge.toLayer) != null) {
            join(edge);
        } else {
            early.add(edge);
        }
    }

    /// Joins the edges that came before their layers.
    void finish() {
        early.forEach(this::join);
    }

    private void join(Edge edge) {
        try {
            join(edge, layer(edge.fromLayer), layer(edge.toLayer));
        } catch (Problem problem) {
            throw new IrException(file, edge.line, String.valueOf(problem.getMessage()), problem);
        }
    }

    private static void join(Edge edge, Layer from, Layer to) {
        var source = new Layer.Source(from, place(from, from.outputs, edge.fromPort, "output"));
        int input = place(to, to.inputs, edge.toPort, "input");
        if (to.sources[input] != null && !source.equals(to.sources[input])) {
            throw Problem.of("two edges lead to port %d of %s", edge.toPort, to);
        }
        to.sources[input] = source;
    }

    private Layer layer(int id) {
        Layer layer = find(id);
        if (layer == null) {
            throw Problem.of("an edge names layer %d, which does not exist", id);
        }
        return layer;
    }

    private @Nullable Layer find(int id) {
        return id >= 0 && id < inOrder.size() ? inOrder.get(id) : others.get(id);
    }

    private static int place(Layer layer, List<Layer.Port> ports, int id, String kind) {
        // Ports are nearly always numbered in order, and a Concat may have many thousands.
        long guess = ports.isEmpty() ? -1 : (long) id - ports.getFirst().id();
        if (guess >= 0 && guess < ports.size() && ports.get((int) guess).id() == id) {
            return (int) guess;
        }
        for (int place = 0; place < ports.size(); place++) {
            if (ports.get(place).id() == id) {
                return place;
            }
        }
        throw Problem.of("an edge names %s port %d of %s, which has no such port", kind, id, layer);
    }
}
