package dev.ovdsl.ops.opset.conversion;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Op;

/// Casts each element to another type. A float is truncated toward zero to make an integer.
///
/// @param destinationType the type of the result
@Op(opset = 1)
public record Convert(Output data, ElementType destinationType) implements CastOp {}
