package dev.ovdsl.ops.opset.reduction;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/// The shape and value rules of [ReduceOp].
final class Reductions {
    private Reductions() {}

    /// Which axes are reduced; null until run time. As in OpenVINO, axes may repeat and a scalar passes for a vector.
    static boolean @Nullable [] mask(Output axes, int rank) {
        long[] given = axes.shape().elements().is(0) ? new long[0] : axes.longs();
        if (given == null) {
            return null;
        }
        boolean[] reduced = new boolean[rank];
        if (rank > 0 || Arrays.stream(given).anyMatch(axis -> axis != 0 && axis != -1)) {
            for (int axis : Axes.normalize(given, rank)) {
                reduced[axis] = true;
            }
        }
        return reduced;
    }

    /// The result's shape when only the number of axes is known, if that.
    static Shape overUnknownAxes(Shape shape, Dim count, boolean keepDims) {
        if (keepDims || shape.rank() == 0) {
            return Shape.ofDims(shape.dims().stream().map(Dim.ONE::union).toList());
        }
        int rank = shape.rank();
        return count.is(1) ? shape.slice(0, rank - 1).union(shape.slice(1, rank)) : Shape.UNKNOWN_RANK;
    }

    /// The elements behind each element of the result, all in row-major order.
    static List<List<Dim>> groups(List<Dim> elements, long[] sizes, boolean[] reduced) {
        var groups = new ArrayList<List<Dim>>();
        for (int i = 0; i < elements.size(); i++) {
            long rest = i;
            long place = 0;
            long stride = 1;
            for (int axis = sizes.length - 1; axis >= 0; axis--) {
                if (!reduced[axis]) {
                    place += rest % sizes[axis] * stride;
                    stride *= sizes[axis];
                }
                rest /= sizes[axis];
            }
            if (place == groups.size()) {
                groups.add(new ArrayList<>());
            }
            groups.get((int) place).add(elements.get(i));
        }
        return groups;
    }

    /// Folds integers that the CPU reduces in f32; unknown if that would round.
    static Dim throughF32(List<Dim> elements, BinaryOperator<Dim> rule) {
        Dim result = elements.stream().reduce(rule).orElseThrow();
        return Values.survivesF32(result) && elements.stream().allMatch(Values::survivesF32) ? result : Dim.ANY_VALUE;
    }
}
