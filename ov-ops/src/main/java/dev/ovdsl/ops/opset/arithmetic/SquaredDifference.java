package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.Broadcasting;

/// Computes `(a - b) * (a - b)` for each element.
@Op(opset = 1)
public record SquaredDifference(
        @In(NUMERIC) Output a, @In(NUMERIC) Output b, Broadcasting broadcasting) implements BinaryOp {}
