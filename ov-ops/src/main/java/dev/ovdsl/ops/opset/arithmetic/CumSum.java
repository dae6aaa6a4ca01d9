package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes the running sums along an axis.
///
/// @param axis the axis; a negative one counts from the end
/// @param exclusive whether each sum leaves out the element at its own place
/// @param reverse whether the sums run from the end
@Op(opset = 3)
public record CumSum(
        @In(NUMERIC) Output data,
        @In(value = I32_OR_I64, variable = "") @Default("0") Output axis,
        @Default("false") boolean exclusive,
        @Default("false") boolean reverse)
        implements UnaryOp {
    @Override
    public void validate() {
        Long along = Axes.single(axis, "axis");
        if (along != null) {
            Axes.check(data.shape(), along);
        }
    }
}
