package dev.ovdsl.ops.opset.image;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// The form of [Interpolate] that takes both sizes and scales.
@Op(name = "Interpolate", opset = 4, legacy = true)
public record Interpolate4(
        @In(NUMERIC) Output data,
        @In(value = INDEX, rank = 1) Output sizes,
        @In(value = FLOAT, rank = 1, variable = "") Output scales,
        @In(value = INDEX, rank = 1) @Nullable Output axes,
        Sampling sampling)
        implements InterpolateOp {
    @Override
    public Output target() {
        return sampling.shapeCalculationMode() == Sampling.ShapeCalculationMode.SCALES ? scales : sizes;
    }
}
