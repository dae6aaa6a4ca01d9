package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.opset.logic.LogicOps.bitwiseOr;

import com.google.common.primitives.Ints;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.Sources;
import dev.ovdsl.ops.opset.generation.GenerationOps;
import dev.ovdsl.ops.opset.generation.Range;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.indexing.Slice;
import dev.ovdsl.ops.opset.logic.BitwiseOr;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.Arrays;

/// Hides the bounds of a size from the slices that OpenVINO infers wrongly with them. It cannot follow bounds through a
/// bitwise op.
public final class SafeBounds {
    private SafeBounds() {}

    /// A limit as OpenVINO must be told it. It takes an end of the range of i32 for a bound, where we mean "no limit".
    public static long open(long limit) {
        return limit >= Integer.MAX_VALUE ? Long.MAX_VALUE : limit <= -Integer.MAX_VALUE ? Long.MIN_VALUE : limit;
    }

    /// The value of a Slice or a StridedSlice.
    public static Output sliced(Node node) {
        Output data = node.inputs().getFirst();
        Shape whole = data.shape();
        if (!whole.hasRank()
                || whole.isStatic()
                || !node.output().shape().hasRank()
                || isUnbounded(data)
                || SafeBranches.keepsResult(node)) {
            return node.output();
        }
        for (int axis = 0; axis < whole.rank(); axis++) {
            if (isTakenForWhole(node, axis) || shrinksAsAxisGrows(node, axis)) {
                data = unbounded(data, axis);
            }
        }
        return SizePlaces.like(withOpenStops(node.withInput(0, data)).output(), node.output());
    }

    private static Node withOpenStops(Node node) {
        long[] stops = node.op() instanceof Slice op && op.stop().type() == ElementType.I64
                ? op.stop().longs()
                : null;
        return stops == null || Arrays.stream(stops).allMatch(stop -> stop == open(stop))
                ? node
                : node.withInput(
                        2,
                        Sources.constant(
                                Arrays.stream(stops).map(SafeBounds::open).toArray()));
    }

    /// A copy by Gather, which leaves what is known of the other axes.
    private static Output unbounded(Output data, int axis) {
        Output size = bitwiseOr(ShapeOps.squeeze(SizePlaces.size(data, axis)), 0);
        Output all = IndexingOps.gather(data, GenerationOps.range(0L, size, 1L, ElementType.I64), axis);
        return SafePositions.gathered(all.node());
    }

    /// A part whose size has the bounds of the whole's is taken to be as long, and one size is read for the other.
    private static boolean isTakenForWhole(Node node, int axis) {
        Dim size = node.inputs().getFirst().shape().dim(axis);
        return size.isBounded()
                && !size.isStatic()
                && entryFor(node, axis) >= 0
                && node.inputs().stream().skip(1).anyMatch(limit -> limit.longs() == null);
    }

    /// The part's size is worked out at the two ends of the axis's range alone, which is wrong for `-3:2`. OpenVINO
    /// may know bounds that we do not.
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
        return Origins.beforeCasts(data).node().op() instanceof Gather op
                && op.indices().node().op() instanceof Range places
                && places.stop().node().op() instanceof BitwiseOr;
    }
}
