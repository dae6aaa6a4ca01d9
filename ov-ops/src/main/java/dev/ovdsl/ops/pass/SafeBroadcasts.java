package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.ElementType.BOOLEAN;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.AutoBroadcast;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.shape.Broadcast;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.stream.LongStream;

/// OpenVINO moves a Broadcast behind the arithmetic that follows it, and takes the larger of each two sizes for the
/// result: 1, where one of them is 0. It leaves a Broadcast of the explicit mode where it is.
final class SafeBroadcasts {
    private SafeBroadcasts() {}

    /// The node, or one with the same value in which no other Broadcast feeds arithmetic that may be empty.
    static Node of(Node node) {
        if (!(node.op() instanceof BinaryOp op)
                || op.broadcasting().autoBroadcast() != AutoBroadcast.NUMPY
                || op.resultType() == BOOLEAN
                || !mayBeEmpty(node.output().shape())) {
            return node;
        }
        return node.withInputs(
                node.inputs().stream().map(SafeBroadcasts::pinned).toList());
    }

    private static Output pinned(Output value) {
        if (!(value.node().op() instanceof Broadcast op)
                || op.axesMapping() != null
                || value.shape().rank() == 0) {
            return value;
        }
        long[] axes = LongStream.range(0, value.shape().rank()).toArray();
        return ShapeOps.broadcast(
                value,
                ShapeOps.shapeOf(value),
                options -> options.axesMapping(axes).mode(Broadcast.Mode.EXPLICIT));
    }

    private static boolean mayBeEmpty(Shape shape) {
        return shape.hasRank() && shape.dims().stream().anyMatch(size -> size.canBe(0));
    }
}
