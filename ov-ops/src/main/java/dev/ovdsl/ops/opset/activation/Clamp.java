package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Limits each element to the range from `min` to `max`. For integers the limits are rounded inward.
@Op(opset = 1)
public record Clamp(@In(NUMERIC) Output data, double min, double max) implements UnaryOp {
    @Override
    public void validate() {
        require(min <= max, "min (%s) must not be above max (%s)", min, max);
    }
}
