package dev.ovdsl.ops.opset.reduction;

import static dev.ovdsl.ops.Accepts.BOOLEAN;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// Tells whether all the elements along some axes are true.
///
/// @param axes the axes to reduce; negative ones count from the end
/// @param keepDims whether those axes stay, with size 1
@Op(opset = 1)
public record ReduceLogicalAnd(
        @In(BOOLEAN) Output data,
        @In(value = INDEX, maxRank = 1) Output axes,
        @Default("false") boolean keepDims) implements ReduceOp {
    @Override
    public Dim reduce(List<Dim> elements) {
        return elements.stream().reduce(Dim::atMost).orElseThrow();
    }
}
