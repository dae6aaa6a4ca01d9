package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes the inverse hyperbolic cosine of each element.
@Op(opset = 4)
public record Acosh(@In(NUMERIC) Output data) implements UnaryOp {}
