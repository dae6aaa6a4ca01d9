package dev.ovdsl.ops.opset.logic;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.opset.Values;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/// Bitwise logic on the values that small tensors carry.
final class Bits {
    private Bits() {}

    /// The result of `rule` if both numbers are known and fit 32 bits; else null.
    static @Nullable Dim combine(Dim left, Dim right, LongBinaryOperator rule) {
        boolean known =
                Values.in32Bits(left).isStatic() && Values.in32Bits(right).isStatic();
        return known ? Dim.of(rule.applyAsLong(left.value(), right.value())) : null;
    }
}
