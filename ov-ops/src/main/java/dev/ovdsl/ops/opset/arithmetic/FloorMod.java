package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.Broadcasting;

/// Computes the remainder of `a / b` with the sign of `b`, as `Math.floorMod` does.
@Op(opset = 1)
public record FloorMod(@In(NUMERIC) Output a, @In(NUMERIC) Output b, Broadcasting broadcasting) implements BinaryOp {
    @Override
    public void validate() {
        IntegerDivision.checkDivisor(b);
    }

    @Override
    public Dim apply(Dim left, Dim right) {
        return IntegerDivision.remainder(left, right, true);
    }
}
