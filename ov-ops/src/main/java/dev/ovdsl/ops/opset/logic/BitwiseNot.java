package dev.ovdsl.ops.opset.logic;

import static dev.ovdsl.ops.Accepts.BITS;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Flips every bit of each element; a boolean becomes its opposite.
@Op(opset = 13)
public record BitwiseNot(@In(BITS) Output data) implements UnaryOp {}
