package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Multiplies the negative elements by `slope`.
///
/// @param slope one slope for each channel (axis 1), or any shape that broadcasts to `data`
@Op(type = "PReLU", opset = 1)
public record PRelu(@In(NUMERIC) Output data, @In(NUMERIC) Output slope) implements UnaryOp {
    @Override
    public void validate() {
        Shape shape = data.shape();
        Shape slopes = slope.shape();
        boolean byChannel = shape.hasRank()
                && shape.rank() > 1
                && slopes.canHaveRank(1)
                && slopes.dim(0).canBe(shape.dim(1));
        require(
                byChannel || slopes.elements().is(1) || shape.broadcast(slopes) != null,
                "slope neither has one value a channel nor broadcasts to data");
    }
}
