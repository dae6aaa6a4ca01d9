package dev.ovdsl.ops.opset.normalization;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Subtracts the mean over some axes and divides by the standard deviation: the core of layer normalisation.
///
/// @param eps keeps the divisor above zero
/// @param normalizeVariance whether to divide at all
/// @param epsMode whether `eps` is added to the variance or to its root
@Op(name = "MVN", opset = 6)
public record Mvn(
        @In(FLOAT) Output data,
        @In(value = INDEX, rank = 1) Output axes,
        double eps,
        @Default("true") boolean normalizeVariance,
        @Default("inside_sqrt") EpsMode epsMode)
        implements UnaryOp {
    /// Where `eps` is added.
    public enum EpsMode {
        INSIDE_SQRT,
        OUTSIDE_SQRT
    }

    @Override
    public void validate() {
        Norms.checkAxes(data, axes);
    }
}
