package dev.ovdsl.ops.opset.normalization;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.UnaryOp;
import java.util.List;

/// The first form of [Mvn], whose axes are attributes.
///
/// @param acrossChannels without `reductionAxes`, whether the axes start at 1 instead of 2
@Op(name = "MVN", opset = 2, alsoReads = 1, legacy = true)
public record Mvn2(
        @In(FLOAT) Output data,
        double eps,
        @Default("false") boolean acrossChannels,
        @Default("true") boolean normalizeVariance,
        @Default("") List<Long> reductionAxes)
        implements UnaryOp {
    @Override
    public void validate() {
        reductionAxes.forEach(axis -> Axes.check(data.shape(), axis));
    }
}
