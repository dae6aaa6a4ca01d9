package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.UnaryOp;

/// Shifts elements along axes. Those that leave at one end come back at the other.
///
/// @param shift how far to shift towards the end: one scalar for all `axes`, or a number for each
@Op(opset = 7)
public record Roll(
        Output data,
        @In(value = I32_OR_I64, maxRank = 1, variable = "") Output shift,
        @In(value = I32_OR_I64, maxRank = 1, variable = "") Output axes)
        implements UnaryOp {
    @Override
    public void validate() {
        require(
                shift.shape().canHaveRank(0) || shift.shape().merge(axes.shape()) != null,
                "shift must be a scalar or have the shape of axes, %s",
                axes.shape());
        long[] listed = axes.longs();
        if (listed != null && data.shape().hasRank()) {
            Axes.normalize(listed, data.shape().rank());
        }
    }
}
