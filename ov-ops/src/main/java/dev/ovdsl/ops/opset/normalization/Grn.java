package dev.ovdsl.ops.opset.normalization;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Divides `data` by `sqrt(bias + sum of squares)`, summing over the channels (axis 1).
@Op(name = "GRN", opset = 1)
public record Grn(@In(value = FLOAT, rank = 2, maxRank = 4) Output data, double bias) implements UnaryOp {}
