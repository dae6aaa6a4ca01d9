package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.Values;
import java.util.List;

/// What is known while building of integer quotients and remainders.
final class IntegerDivision {
    private IntegerDivision() {}

    /// Refuses an integer divisor with a known zero, which gives nonsense at run time and can crash the compiler.
    static void checkDivisor(Output divisor) {
        if (!divisor.type().isInteger()) {
            return;
        }
        NdArray constant = divisor.constant();
        List<Dim> values = divisor.values();
        boolean zero = values != null && values.stream().anyMatch(value -> value.is(0));
        for (long i = 0; constant != null && !zero && i < constant.size(); i++) {
            zero = constant.getLong(i) == 0;
        }
        require(!zero, "integer division by zero");
    }

    /// The quotient, rounded toward zero as at run time. With `floorsWhenFolded` it is known only where flooring gives
    /// the same.
    static Dim quotient(Dim left, Dim right, boolean floorsWhenFolded) {
        if (left.isStatic() && right.isStatic()) {
            return exactQuotient(left.value(), right.value(), floorsWhenFolded);
        }
        if (left.min() < 0 || right.min() < 0 || !Values.survivesF32(left)) {
            return Dim.ANY_VALUE;
        }
        Dim whole = left.exactDiv(right);
        if (whole != null && whole.times(right).sameAs(left)) {
            return whole;
        }
        long most = left.isBounded() ? left.max() / Math.max(right.min(), 1) : Dim.UNBOUNDED;
        return Dim.between(left.min() / Math.max(right.max(), 1), most);
    }

    /// The remainder, with the sign of `right` if `floored` and else of `left`.
    static Dim remainder(Dim left, Dim right, boolean floored) {
        if (!Values.survivesF32(left) || !Values.survivesF32(right)) {
            return Dim.ANY_VALUE;
        }
        if (left.isStatic() && right.isStatic()) {
            return Dim.of(floored ? Math.floorMod(left.value(), right.value()) : left.value() % right.value());
        }
        if (right.min() < 0 || (left.min() < 0 && !floored)) {
            return Dim.ANY_VALUE;
        }
        if (left.min() >= 0 && left.max() < right.min()) {
            return left;
        }
        if (quotient(left, right, false).times(right).sameAs(left)) {
            return Dim.of(0);
        }
        long most = right.isBounded() ? right.max() - 1 : Dim.UNBOUNDED;
        return Dim.between(0, left.min() < 0 ? most : Math.min(most, left.max()));
    }

    private static Dim exactQuotient(long left, long right, boolean floorsWhenFolded) {
        long folded = floorsWhenFolded ? Math.floorDiv(left, right) : left / right;
        long atRunTime = (long) ((float) left / (float) right);
        return folded == atRunTime && left == (int) left ? Dim.of(folded) : Dim.ANY_VALUE;
    }
}
