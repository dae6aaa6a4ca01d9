package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.logic.LogicOps.bitwiseOr;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.indexing.Slice;
import dev.ovdsl.ops.opset.logic.BitwiseOr;
import dev.ovdsl.ops.opset.shape.Broadcast;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// OpenVINO works out a Slice's size from the least and the greatest size of its axis alone. A range with one limit
/// counted from each end, such as `-2:3`, is longest in between, and so is given too few elements, often none.
final class SafeSlices {
    private SafeSlices() {}

    /// The value of `node` in a safe spelling.
    static Output of(Node node, Slice op) {
        long[] axes = op.axes() == null ? null : op.axes().longs();
        if (axes == null || SafeBranches.keepsResult(node)) {
            return node.output();
        }
        var inputs = new ArrayList<>(node.inputs());
        inputs.set(0, withoutBounds(op, axes));
        inputs.set(2, openStops(op, axes));
        return SizePlaces.like(node.withInputs(inputs).output(), node.output());
    }

    /// The greatest i32 is no open limit to OpenVINO, and one such Slice bounds the axis for the next.
    private static Output openStops(Slice op, long[] axes) {
        long[] stops = op.stop().longs();
        if (stops == null || op.stop().type() != ElementType.I64) {
            return op.stop();
        }
        long[] open = stops.clone();
        for (int i = 0; i < axes.length; i++) {
            if (!op.data().shape().dim(axes[i]).isStatic() && countsFromBothEnds(op, i) && isFar(stops[i])) {
                open[i] = stops[i] > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
            }
        }
        return Arrays.equals(open, stops) ? op.stop() : constant(open);
    }

    /// OpenVINO cannot follow bounds through a bitwise op.
    private static Output withoutBounds(Slice op, long[] axes) {
        Output data = op.data();
        Set<Integer> misleading = IntStream.range(0, axes.length)
                .filter(i -> misleads(data.shape().dim(axes[i]), op, i))
                .mapToObj(i -> data.shape().axis(axes[i]))
                .collect(Collectors.toSet());
        boolean done = data.node().op() instanceof Broadcast copy
                && copy.targetShape().node().inputs().stream()
                        .anyMatch(size -> size.node().op() instanceof BitwiseOr);
        return done || misleading.isEmpty()
                ? data
                : broadcast(data, SizePlaces.sizes(data, misleading::contains, size -> bitwiseOr(size, 0)));
    }

    private static boolean misleads(Dim size, Slice op, int range) {
        long[] stops = op.stop().longs();
        if (size.isStatic()) {
            return false;
        }
        if (stops == null || op.start().longs() == null) {
            // The fault that SafeForms.sliced mends for an axis that may be empty.
            return size.isBounded() && size.min() > 0;
        }
        return (size.isBounded() || size.min() > 0) && countsFromBothEnds(op, range) && !isFar(stops[range]);
    }

    private static boolean countsFromBothEnds(Slice op, int range) {
        long[] starts = op.start().longs();
        long[] stops = op.stop().longs();
        long[] steps = op.step().longs();
        return starts != null
                && stops != null
                && steps != null
                && (steps[range] > 0 ? starts[range] < 0 && stops[range] >= 0 : starts[range] >= 0 && stops[range] < 0);
    }

    private static boolean isFar(long limit) {
        return limit >= Integer.MAX_VALUE || limit <= -Integer.MAX_VALUE;
    }
}
