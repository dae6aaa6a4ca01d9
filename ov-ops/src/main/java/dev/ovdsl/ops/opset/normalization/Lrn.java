package dev.ovdsl.ops.opset.normalization;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Divides each element by `(bias + alpha * mean square) ^ beta`, taking the mean over a window around it.
///
/// @param axes the axes that the window spans
/// @param size the length of the window along each
@Op(name = "LRN", opset = 1)
public record Lrn(
        @In(FLOAT) Output data,
        @In(value = INDEX, rank = 1) Output axes,
        @Default("1") double alpha,
        @Default("0.5") double beta,
        @Default("1") double bias,
        @Default("5") long size)
        implements UnaryOp {
    @Override
    public void validate() {
        require(size > 0, "size must be positive, not %d", size);
        Norms.checkAxes(data, axes);
    }
}
