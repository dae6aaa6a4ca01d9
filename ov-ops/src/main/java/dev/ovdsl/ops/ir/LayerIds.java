package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// The layers of one graph and their ids: the Parameters in the order of the inputs, the other nodes, then the Results.
final class LayerIds {
    private final List<Node> layers;
    private final Map<Node, Integer> ids;
    private final Map<Output, Output> elided = new HashMap<>();

    LayerIds(Model model) {
        layers = new ArrayList<>(model.nodes().size());
        ids = HashMap.newHashMap(model.nodes().size());
        model.inputs().forEach(input -> add(input.value().node()));
        for (Node node : model.nodes()) {
            if (node.op() instanceof BuildOnly) {
                elided.put(node.output(), stored(node.inputs().getFirst()));
            } else if (!(node.op() instanceof Parameter)) {
                add(node);
            }
        }
    }

    /// The nodes that have a layer; the id of each is its place.
    List<Node> layers() {
        return layers;
    }

    int of(Node node) {
        return Objects.requireNonNull(ids.get(node));
    }

    int ofResult(int output) {
        return layers.size() + output;
    }

    /// The value that stands for `value` in the file.
    Output stored(Output value) {
        return elided.isEmpty() ? value : elided.getOrDefault(value, value);
    }

    private void add(Node node) {
        ids.put(node, layers.size());
        layers.add(node);
    }
}
