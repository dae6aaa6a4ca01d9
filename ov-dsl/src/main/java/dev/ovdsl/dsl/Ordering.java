package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.reduction.ReductionOps;
import dev.ovdsl.ops.opset.reduction.TopK;
import dev.ovdsl.ops.pass.SafeForms;
import java.util.List;

/// Sorting and selecting, with NumPy's place for NaN: above every number.
final class Ordering {
    private Ordering() {}

    static Ranked top(Tensor x, Object k, int axis, boolean largest) {
        if (!x.type().isFloat()) {
            Ranked ranked = bare(x.cast(Promotion.numeric(x.type())), k, axis, largest);
            return x.type() == BOOLEAN ? new Ranked(ranked.values().cast(BOOLEAN), ranked.indices()) : ranked;
        }
        Tensor indices = bare(keys(x), k, axis, largest).indices();
        return new Ranked(x.gatherElements(indices, axis), indices);
    }

    /// Along the last axis, which keeps size 1. NaN wins at both ends.
    static Tensor indexOfExtreme(Tensor x, boolean largest) {
        if (x.type().isFloat()) {
            return bare(keys(largest ? x : x.neg()), 1, -1, true).indices();
        }
        return top(x, 1, -1, largest).indices();
    }

    /// TopK leaves NaN wherever it is. Here infinity steps down to the largest finite number to make room for it.
    private static Tensor keys(Tensor x) {
        Tensor wide = x.cast(Promotion.of(x.type(), F32));
        double largestFinite = wide.type() == F64 ? Double.MAX_VALUE : Float.MAX_VALUE;
        return wide.isNaN().where(Double.POSITIVE_INFINITY, ArithmeticOps.minimum(wide, largestFinite));
    }

    private static Ranked bare(Tensor x, Object k, int axis, boolean largest) {
        var found = ReductionOps.topK(
                x,
                k,
                options -> options.axis(axis)
                        .mode(largest ? TopK.Mode.MAX : TopK.Mode.MIN)
                        .indexElementType(I64)
                        .stable(true));
        List<Output> safe = SafeForms.ranked(found.values().node());
        return new Ranked(Tensor.of(safe.getFirst()), Tensor.of(safe.getLast()));
    }
}
