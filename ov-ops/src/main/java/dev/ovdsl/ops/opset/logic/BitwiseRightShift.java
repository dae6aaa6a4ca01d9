package dev.ovdsl.ops.opset.logic;

import static dev.ovdsl.ops.Accepts.INTEGER;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.Broadcasting;

/// Shifts the bits of each element of `a` right by `b` places. Signed types keep their sign.
@Op(opset = 15)
public record BitwiseRightShift(
        @In(INTEGER) Output a, @In(INTEGER) Output b, Broadcasting broadcasting) implements BinaryOp {}
