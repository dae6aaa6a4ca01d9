package dev.ovdsl.runtime;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Topology;
import dev.ovdsl.ops.opset.control.ReadValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/// Cuts a model for one value out of a graph that may be unfinished.
final class Evaluation {
    private Evaluation() {}

    static Model modelOf(Output value) {
        var nodes = new ArrayList<>(Topology.sort(List.of(value.node())));
        nodes.sort(Comparator.comparingLong(Node::serial));
        var inputs = new ArrayList<Model.Port>();
        var sinks = new ArrayList<Node>();
        for (Node node : nodes) {
            if (node.op() instanceof Parameter) {
                String name = node.name();
                inputs.add(new Model.Port(name == null ? "input_" + inputs.size() : name, node.output()));
            } else if (node.op() instanceof ReadValue state) {
                // The CPU plugin runs no ReadValue that lacks an Assign.
                var keep = Opset.call("Assign", List.of(node.output()), Map.of("variable_id", state.variableId()));
                sinks.add(keep.getFirst().node());
            }
        }
        var output = value.node().op() instanceof Parameter ? inputs.getFirst() : new Model.Port("(evaluated)", value);
        return Model.of("evaluate", inputs, List.of(output), sinks, List.of());
    }
}
