package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes `1 / (1 + exp(-data))`.
@Op(opset = 1)
public record Sigmoid(@In(FLOAT) Output data) implements UnaryOp {}
