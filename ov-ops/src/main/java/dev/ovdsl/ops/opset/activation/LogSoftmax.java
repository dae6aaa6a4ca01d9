package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes the logarithm of the softmax along one axis, without its rounding errors.
///
/// @param axis the axis; a negative one counts from the end
@Op(opset = 5)
public record LogSoftmax(
        @In(FLOAT) Output data, @Default("1") int axis) implements UnaryOp {
    @Override
    public void validate() {
        Axes.check(data.shape(), axis);
    }
}
