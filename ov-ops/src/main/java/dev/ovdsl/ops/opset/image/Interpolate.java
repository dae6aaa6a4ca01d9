package dev.ovdsl.ops.opset.image;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// Resizes some axes of a tensor, to given sizes or by given factors.
///
/// @param scalesOrSizes for each of `axes` its new size or, with `shapeCalculationMode` `scales`, its factor
/// @param axes the axes to resize, counted from the start; all if left out
@Op(opset = 11)
public record Interpolate(
        @In(NUMERIC) Output data,
        @In(value = NUMERIC, rank = 1, variable = "") Output scalesOrSizes,
        @In(value = INDEX, rank = 1) @Nullable Output axes,
        Sampling sampling)
        implements InterpolateOp {
    @Override
    public Output target() {
        return scalesOrSizes;
    }
}
