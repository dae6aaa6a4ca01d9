package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes `clamp(data + 3, 0, 6) / 6`, a cheap stand-in for the sigmoid.
@Op(opset = 5)
public record HSigmoid(@In(FLOAT) Output data) implements UnaryOp {}
