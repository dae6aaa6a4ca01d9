package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes `data / (1 + abs(data))`.
@Op(opset = 9)
public record SoftSign(@In(FLOAT) Output data) implements UnaryOp {}
