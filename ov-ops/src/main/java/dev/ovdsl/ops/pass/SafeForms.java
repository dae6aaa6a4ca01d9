package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.shape.Roll;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Other spellings for forms of ops that the CPU plugin gets wrong. Each is null if the op has a safe one already.
final class SafeForms {
    private SafeForms() {}

    /// A batch of 1 kills the process, and needs no `batch_dims`.
    static @Nullable Output of(Gather op) {
        Shape data = op.data().shape();
        Shape picks = op.indices().shape();
        if (op.batchDims() == 0 || !data.hasRank() || !picks.hasRank()) {
            return null;
        }
        int[] batch = IntStream.range(0, op.batchDims() < 0 ? op.batchDims() + picks.rank() : op.batchDims())
                .toArray();
        boolean single = IntStream.of(batch)
                .allMatch(axis -> data.dim(axis).is(1) && picks.dim(axis).is(1));
        return batch.length > 0 && single
                ? IndexingOps.gather(
                        op.data(), ShapeOps.squeeze(op.indices(), options -> options.axes(batch)), op.axis())
                : null;
    }

    /// One shift for several axes does not compile, or shifts all but the first by garbage.
    static @Nullable Output of(Node node, Roll op) {
        Shape axes = op.axes().shape();
        if (!op.shift().shape().equals(Shape.SCALAR) || axes.elements().is(1)) {
            return null;
        }
        Output shifts =
                ShapeOps.broadcast(op.shift(), axes.isStatic() ? axes.toLongArray() : ShapeOps.shapeOf(op.axes()));
        return node.withInputs(List.of(op.data(), shifts, op.axes())).output();
    }
}
