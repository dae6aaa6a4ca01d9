package dev.ovdsl.ops.opset.comparison;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Tells whether each element is infinite.
///
/// @param detectNegative whether minus infinity counts
/// @param detectPositive whether plus infinity counts
@Op(opset = 10)
public record IsInf(
        @In(FLOAT) Output data,
        @Default("true") boolean detectNegative,
        @Default("true") boolean detectPositive) implements FloatTest {}
