package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes the arc sine of each element, in radians.
@Op(opset = 1)
public record Asin(@In(NUMERIC) Output data) implements UnaryOp {}
