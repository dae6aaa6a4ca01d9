package dev.ovdsl.ops.opset.reduction;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// Finds the smallest element along some axes, none of which may be empty.
///
/// @param axes the axes to reduce; negative ones count from the end
/// @param keepDims whether those axes stay, with size 1
@Op(opset = 1)
public record ReduceMin(
        @In(NUMERIC) Output data,
        @In(value = INDEX, maxRank = 1) Output axes,
        @Default("false") boolean keepDims) implements ReduceOp {
    @Override
    public boolean hasIdentity() {
        return false;
    }

    @Override
    public Dim reduce(List<Dim> elements) {
        return Reductions.throughF32(elements, Dim::atMost);
    }
}
