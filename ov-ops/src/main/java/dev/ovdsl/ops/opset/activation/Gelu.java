package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Weights each element by the chance that a standard normal value is below it.
///
/// @param approximationMode the exact form, or the one with `tanh` that GPT-2 uses
@Op(opset = 7, alsoReads = 2)
public record Gelu(@In(FLOAT) Output data, @Default("erf") ApproximationMode approximationMode) implements UnaryOp {
    /// The formula.
    public enum ApproximationMode {
        ERF,
        TANH
    }
}
