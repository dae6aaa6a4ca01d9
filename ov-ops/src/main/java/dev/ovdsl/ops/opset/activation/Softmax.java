package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.UnaryOp;

/// Exponentiates `data` and scales it to sum to 1 along one axis.
///
/// @param axis the axis; a negative one counts from the end
@Op(type = "SoftMax", opset = 8, alsoReads = 1)
public record Softmax(@In(FLOAT) Output data, @Default("1") int axis) implements UnaryOp {
    @Override
    public void validate() {
        Axes.check(data.shape(), axis);
    }
}
