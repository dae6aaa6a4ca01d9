package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes `clamp(alpha * data + beta, 0, 1)`.
@Op(opset = 1)
public record HardSigmoid(
        @In(FLOAT) Output data,
        @In(value = FLOAT, rank = 0) Output alpha,
        @In(value = FLOAT, rank = 0) Output beta) implements UnaryOp {}
