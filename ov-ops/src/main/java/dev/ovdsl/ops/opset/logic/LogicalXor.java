package dev.ovdsl.ops.opset.logic;

import static dev.ovdsl.ops.Accepts.BOOLEAN;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.Broadcasting;
import dev.ovdsl.ops.opset.Values;

/// Tells whether exactly one of `a` and `b` is true, for each element.
@Op(opset = 2, alsoReads = 1)
public record LogicalXor(@In(BOOLEAN) Output a, @In(BOOLEAN) Output b, Broadcasting broadcasting) implements BinaryOp {
    @Override
    public Dim apply(Dim left, Dim right) {
        return Values.truth(!left.canBe(right), left.sameAs(right));
    }
}
