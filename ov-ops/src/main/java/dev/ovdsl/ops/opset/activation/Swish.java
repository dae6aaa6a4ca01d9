package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;
import org.jspecify.annotations.Nullable;

/// Computes `data * sigmoid(beta * data)`, also known as SiLU.
///
/// @param beta 1 if left out
@Op(opset = 4)
public record Swish(
        @In(FLOAT) Output data,
        @In(value = FLOAT, rank = 0) @Nullable Output beta) implements UnaryOp {}
