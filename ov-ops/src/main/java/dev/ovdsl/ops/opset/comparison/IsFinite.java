package dev.ovdsl.ops.opset.comparison;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Tells whether each element is neither infinite nor NaN.
@Op(opset = 10)
public record IsFinite(@In(FLOAT) Output data) implements FloatTest {}
