package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.Collections;
import java.util.List;

/// Cuts `data` into `numSplits` equal parts along one axis.
@Op(opset = 1)
public record Split(
        Output data, @In(value = INDEX, maxRank = 1) Output axis, int numSplits) implements SplittingOp {
    private static final int MAX_PARTS = 1 << 16;

    @Override
    public List<Dim> lengths(Dim size) {
        require(numSplits > 0, "num_splits must be 1 or more, not %d", numSplits);
        require(numSplits <= MAX_PARTS, "num_splits can be at most %d, not %d", MAX_PARTS, numSplits);
        Dim length = size.exactDiv(Dim.of(numSplits));
        if (length == null) {
            throw Problem.of("the size %s does not divide into %d equal parts", size, numSplits)
                    .hint("VariadicSplit makes parts of different lengths.");
        }
        return Collections.nCopies(numSplits, length);
    }
}
