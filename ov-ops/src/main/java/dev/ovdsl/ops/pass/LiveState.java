package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Topology;
import dev.ovdsl.ops.opset.control.Assign;
import dev.ovdsl.ops.opset.control.ReadValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;

/// Finds the state that a model's outputs depend on. Intel's reader refuses an Assign whose variable nothing reads.
public final class LiveState {
    private LiveState() {}

    /// The nodes of `outputs`, then `sinks`.
    public static List<Node> roots(List<Model.Port> outputs, List<Node> sinks) {
        var roots = new ArrayList<Node>();
        outputs.forEach(port -> roots.add(port.value().node()));
        roots.addAll(sinks);
        return roots;
    }

    /// Returns `model`, unless it stores a value in a variable that cannot hold it.
    public static Model check(Model model) {
        var reads = new HashMap<String, ReadValue>();
        for (Node node : model.sinks().isEmpty() ? List.<Node>of() : model.nodes()) {
            if (node.op() instanceof ReadValue read) {
                reads.put(read.variableId(), read);
            }
        }
        for (Node sink : model.sinks()) {
            if (sink.op() instanceof Assign(Output value, String id) && reads.containsKey(id)) {
                reads.get(id).checkHolds("The value stored", value);
            }
        }
        return model;
    }

    /// `sinks` without the Assigns of variables that no output depends on, in this call or a later one.
    public static List<Node> needed(List<Model.Port> outputs, List<Node> sinks) {
        var unread = new HashMap<String, List<Node>>();
        List<Node> roots = roots(outputs, List.of());
        for (Node sink : sinks) {
            if (sink.op() instanceof Assign assign) {
                unread.computeIfAbsent(assign.variableId(), _ -> new ArrayList<>())
                        .add(sink);
            } else {
                roots.add(sink);
            }
        }
        var live = new HashSet<Node>();
        while (!roots.isEmpty() && !unread.isEmpty()) {
            List<Node> found = Topology.sort(roots, node -> !live.contains(node));
            live.addAll(found);
            roots = new ArrayList<>();
            for (Node node : found) {
                if (node.op() instanceof ReadValue read && unread.containsKey(read.variableId())) {
                    roots.addAll(unread.remove(read.variableId()));
                }
            }
        }
        return sinks.stream()
                .filter(sink -> !(sink.op() instanceof Assign assign && unread.containsKey(assign.variableId())))
                .toList();
    }
}
