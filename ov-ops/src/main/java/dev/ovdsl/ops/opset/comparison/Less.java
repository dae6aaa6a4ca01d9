package dev.ovdsl.ops.opset.comparison;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Broadcasting;

/// Tells whether `a < b` for each element.
@Op(opset = 1)
public record Less(Output a, Output b, Broadcasting broadcasting) implements ComparisonOp {
    @Override
    public Dim apply(Dim left, Dim right) {
        return ComparisonOp.less(left, right);
    }
}
