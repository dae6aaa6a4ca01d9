package dev.ovdsl.ops.opset.normalization;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Divides `data` by its Euclidean length along some axes.
///
/// @param eps keeps the divisor above zero
/// @param epsMode whether `eps` is added to the sum of squares or is its lower limit
@Op(opset = 1)
public record NormalizeL2(
        @In(FLOAT) Output data,
        @In(value = INDEX, maxRank = 1) Output axes,
        double eps,
        @Default("add") EpsMode epsMode)
        implements UnaryOp {
    /// How `eps` meets the sum of squares.
    public enum EpsMode {
        ADD,
        MAX
    }

    @Override
    public void validate() {
        Norms.checkAxes(data, axes);
    }
}
