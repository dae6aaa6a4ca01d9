package dev.ovdsl.ops.opset.comparison;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.Values;

/// An elementwise comparison of two inputs.
interface ComparisonOp extends BinaryOp {
    @Override
    default ElementType resultType() {
        return ElementType.BOOLEAN;
    }

    /// Whether `left < right`, as far as that is known.
    static Dim less(Dim left, Dim right) {
        return Values.truth(
                asOnCpu(left.max()) < asOnCpu(right.min()), left.min() >= right.max() || left.sameAs(right));
    }

    /// Whether `left == right`, as far as that is known.
    static Dim equal(Dim left, Dim right) {
        return Values.truth(
                left.sameAs(right), less(left, right).is(1) || less(right, left).is(1));
    }

    /// The CPU narrows to i32 and may compare in f32, so numbers that differ can look equal to it.
    private static float asOnCpu(long value) {
        return (float) Math.clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }
}
