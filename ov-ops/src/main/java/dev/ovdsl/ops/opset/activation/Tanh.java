package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes the hyperbolic tangent of each element.
@Op(opset = 1)
public record Tanh(@In(NUMERIC) Output data) implements UnaryOp {}
