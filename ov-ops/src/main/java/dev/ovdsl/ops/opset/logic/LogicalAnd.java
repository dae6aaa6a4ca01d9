package dev.ovdsl.ops.opset.logic;

import static dev.ovdsl.ops.Accepts.BOOLEAN;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.Broadcasting;

/// Tells whether both `a` and `b` are true, for each element.
@Op(opset = 1)
public record LogicalAnd(@In(BOOLEAN) Output a, @In(BOOLEAN) Output b, Broadcasting broadcasting) implements BinaryOp {
    @Override
    public Dim apply(Dim left, Dim right) {
        return left.atMost(right);
    }
}
