package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.AutoBroadcast;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.shape.Broadcast;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// OpenVINO moves a Broadcast behind the arithmetic that follows it, and takes the larger of each two sizes for the
/// result: 1, where one of them is 0.
final class SafeBroadcasts {
    private static final Set<String> ARITHMETIC = Set.of(
            "Add",
            "Subtract",
            "Multiply",
            "Divide",
            "Mod",
            "FloorMod",
            "Power",
            "Maximum",
            "Minimum",
            "SquaredDifference");

    private SafeBroadcasts() {}

    /// The value of arithmetic that may be empty, with no other Broadcast feeding it; null if nothing need change.
    static @Nullable List<Output> of(Node node) {
        if (!(node.op() instanceof BinaryOp op)
                || op.broadcasting().autoBroadcast() != AutoBroadcast.NUMPY
                || !ARITHMETIC.contains(node.type().name())
                || !mayBeEmpty(node.output().shape())) {
            return null;
        }
        try (var _ = Scope.open("cpu")) {
            List<Output> inputs =
                    node.inputs().stream().map(SafeBroadcasts::pinned).toList();
            return inputs.equals(node.inputs()) ? null : node.withInputs(inputs).outputs();
        }
    }

    private static Output pinned(Output value) {
        boolean moves = value.node().op() instanceof Broadcast op
                && op.axesMapping() == null
                && value.shape().rank() > 0;
        return moves ? Barriers.apart(value) : value;
    }

    private static boolean mayBeEmpty(Shape shape) {
        return shape.hasRank() && shape.dims().stream().anyMatch(size -> size.canBe(0));
    }
}
