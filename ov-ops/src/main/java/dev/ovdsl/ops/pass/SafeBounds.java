package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.opset.logic.LogicOps.bitwiseOr;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;

import com.google.common.primitives.Ints;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.indexing.Slice;
import dev.ovdsl.ops.opset.logic.BitwiseOr;
import dev.ovdsl.ops.opset.shape.Broadcast;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Hides the bounds of a size from the slices that OpenVINO infers wrongly with them. It cannot follow bounds through a
/// bitwise op.
public final class SafeBounds {
    private SafeBounds() {}

    /// The value of a Slice or a StridedSlice.
    public static Output sliced(Node node) {
        Output data = node.inputs().getFirst();
        Shape whole = data.shape();
        if (!whole.hasRank() || whole.isStatic() || !node.output().shape().hasRank() || isUnbounded(data)) {
            return node.output();
        }
        IntPredicate misread = axis -> isTakenForWhole(node, axis) || shrinksAsAxisGrows(node, axis);
        if (IntStream.range(0, whole.rank()).noneMatch(misread) || SafeBranches.keepsResult(node)) {
            return node.output();
        }
        Output unbounded = broadcast(data, SizePlaces.sizes(data, misread, size -> bitwiseOr(size, 0)));
        return SizePlaces.like(node.withInput(0, unbounded).output(), node.output());
    }

    /// A part whose size has the bounds of the whole's is taken to be as long, and one size is read for the other.
    private static boolean isTakenForWhole(Node node, int axis) {
        Dim size = node.inputs().getFirst().shape().dim(axis);
        return size.min() == 0
                && size.isBounded()
                && !size.isStatic()
                && entryFor(node, axis) >= 0
                && node.inputs().stream().skip(1).anyMatch(limit -> limit.longs() == null);
    }

    /// The part's size is worked out at the two ends of the axis's range alone, which is wrong for `-3:2`. OpenVINO
    /// finds bounds where we have none, as after `1:`.
    private static boolean shrinksAsAxisGrows(Node node, int axis) {
        if (!(node.op() instanceof Slice op) || op.data().shape().dim(axis).isStatic()) {
            return false;
        }
        int entry = entryFor(node, axis);
        long[] starts = op.start().longs();
        long[] stops = op.stop().longs();
        long[] steps = op.step().longs();
        if (starts == null || stops == null || steps == null || entry < 0 || entry >= steps.length) {
            return false;
        }
        long low = steps[entry] > 0 ? starts[entry] : stops[entry];
        long high = steps[entry] > 0 ? stops[entry] : starts[entry];
        return -Integer.MAX_VALUE < low && low < 0 && 0 <= high && high < Integer.MAX_VALUE;
    }

    /// The place of an axis among the limits; -1 if it is known not to be cut.
    private static int entryFor(Node node, int axis) {
        long[] axes =
                node.op() instanceof Slice op && op.axes() != null ? op.axes().longs() : null;
        Shape whole = node.inputs().getFirst().shape();
        return axes == null
                ? axis
                : Ints.indexOf(Arrays.stream(axes).mapToInt(whole::axis).toArray(), axis);
    }

    private static boolean isUnbounded(Output data) {
        return data.node().op() instanceof Broadcast op
                && op.targetShape().node().inputs().stream()
                        .anyMatch(size -> size.node().op() instanceof BitwiseOr);
    }
}
