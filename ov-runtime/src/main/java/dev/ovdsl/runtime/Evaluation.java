package dev.ovdsl.runtime;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// Cuts a model for one value out of a graph that may be unfinished.
final class Evaluation {
    private Evaluation() {}

    static Model modelOf(Output value) {
        List<Node> parameters = Topology.sort(List.of(value.node())).stream()
                .filter(node -> node.op() instanceof Parameter)
                .sorted(Comparator.comparingLong(Node::serial))
                .toList();
        var inputs = new ArrayList<Model.Port>();
        for (Node parameter : parameters) {
            String name = parameter.name();
            inputs.add(new Model.Port(name == null ? "input_" + inputs.size() : name, parameter.output()));
        }
        var output = value.node().op() instanceof Parameter ? inputs.getFirst() : new Model.Port("(evaluated)", value);
        return Model.of("evaluate", inputs, List.of(output), List.of(), List.of());
    }
}
