package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Entries;
import java.util.ArrayList;
import java.util.List;

/// Cuts `data` into parts of given lengths along one axis.
///
/// @param splitLengths the length of each part; one may be -1, which stands for what the others leave
@Op(opset = 1)
public record VariadicSplit(
        Output data,
        @In(value = INDEX, maxRank = 1) Output axis,
        @In(value = INDEX, rank = 1) Output splitLengths) implements SplittingOp {
    private static final Dim REST = Dim.of(-1);

    @Override
    public List<Dim> lengths(Dim size) {
        List<Dim> given = orFail(Entries.of(splitLengths), "the number of split_lengths must be known while building");
        require(!given.isEmpty(), "split_lengths is empty");
        int rest = given.indexOf(REST);
        require(rest == given.lastIndexOf(REST), "only one length can be -1, but they are %s", given);
        var lengths = new ArrayList<Dim>();
        Dim sum = Dim.of(0);
        for (Dim entry : given) {
            Dim length = Entries.atLeast(entry, -1, "a length");
            lengths.add(length.canBe(-1) ? Dim.between(0, size.max()) : length);
            sum = entry.equals(REST) ? sum : sum.plus(lengths.getLast());
        }
        boolean fits = rest < 0 ? sum.canBe(size) : sum.min() <= size.max();
        require(fits, "the lengths %s do not add up to the size %s", given, size);
        if (rest >= 0) {
            lengths.set(rest, size.minus(sum).atLeast(0));
        }
        return lengths;
    }
}
