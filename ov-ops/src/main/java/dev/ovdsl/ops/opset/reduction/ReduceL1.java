package dev.ovdsl.ops.opset.reduction;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Sums the absolute values along some axes.
///
/// @param axes the axes to reduce; negative ones count from the end
/// @param keepDims whether those axes stay, with size 1
@Op(opset = 4)
public record ReduceL1(
        @In(NUMERIC) Output data,
        @In(value = INDEX, maxRank = 1) Output axes,
        @Default("false") boolean keepDims) implements ReduceOp {}
