package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Computes the inverse of Gauss's error function for each element, which must lie between -1 and 1.
@Op(opset = 17)
public record ErfInv(@In(FLOAT) Output data) implements UnaryOp {}
