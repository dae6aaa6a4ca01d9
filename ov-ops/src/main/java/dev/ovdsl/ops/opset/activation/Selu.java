package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;
import dev.ovdsl.ops.opset.Values;

/// Computes `lambda * data` for positive elements and `lambda * alpha * (exp(data) - 1)` for the others.
@Op(opset = 1)
public record Selu(
        @In(FLOAT) Output data,
        @In(FLOAT) Output alpha,
        @In(FLOAT) Output lambda) implements UnaryOp {
    @Override
    public void validate() {
        Values.requireOne(alpha, "alpha");
        Values.requireOne(lambda, "lambda");
    }
}
