package dev.ovdsl.ops.opset.logic;

import static dev.ovdsl.ops.Accepts.BITS;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.Broadcasting;
import org.jspecify.annotations.Nullable;

/// Computes `a ^ b` for each element, bit by bit.
@Op(opset = 13)
public record BitwiseXor(@In(BITS) Output a, @In(BITS) Output b, Broadcasting broadcasting) implements BinaryOp {
    @Override
    public @Nullable Dim apply(Dim left, Dim right) {
        return Bits.combine(left, right, (x, y) -> x ^ y);
    }
}
