package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes the tangent of each element, an angle in radians.
@Op(opset = 1)
public record Tan(@In(NUMERIC) Output data) implements UnaryOp {}
