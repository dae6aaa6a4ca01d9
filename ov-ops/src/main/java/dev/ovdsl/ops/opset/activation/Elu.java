package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Keeps positive elements and maps the others to `alpha * (exp(data) - 1)`.
@Op(opset = 1)
public record Elu(@In(FLOAT) Output data, @Default("1") double alpha) implements UnaryOp {}
