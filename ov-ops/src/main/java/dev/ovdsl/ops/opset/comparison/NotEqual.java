package dev.ovdsl.ops.opset.comparison;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Broadcasting;
import dev.ovdsl.ops.opset.Values;

/// Tells whether `a != b` for each element.
@Op(opset = 1)
public record NotEqual(Output a, Output b, Broadcasting broadcasting) implements ComparisonOp {
    @Override
    public Dim apply(Dim left, Dim right) {
        return Values.not(ComparisonOp.equal(left, right));
    }
}
