package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.control.ReadValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Finds an earlier tensor of the same named sizes, so that each is computed once. Equal names mean equal sizes.
final class EqualSizes {
    private final Map<Sizes, Output> firsts = new HashMap<>();
    private final Set<Output> ofState = new HashSet<>();

    private record Sizes(TensorType type, List<Dim> values) {}

    /// The first value seen that can stand for `value`, which may be `value` itself.
    Output first(Output value) {
        Node node = value.node();
        List<Dim> values = node.inputs().isEmpty() || node.outputs().size() != 1 ? null : value.values();
        if (values == null) {
            return value;
        }
        // A variable still has the sizes of the previous call, whatever they are named.
        if (node.inputs().stream().anyMatch(in -> in.node().op() instanceof ReadValue || ofState.contains(in))) {
            ofState.add(value);
            return value;
        }
        if (values.stream().allMatch(Dim::isStatic)
                || !values.stream().allMatch(size -> size.isStatic() || size.name() != null)) {
            return value;
        }
        return firsts.computeIfAbsent(new Sizes(value.tensorType(), values), _ -> value);
    }
}
