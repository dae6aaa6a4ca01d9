package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.Entries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Reads the inputs of a slicing op.
final class Cuts {
    private Cuts() {}

    /// A cut for each axis of the data; null if its rank is unknown.
    static @Nullable List<Cut> of(SlicingOp op) {
        Output axes = op.axes();
        Dim count = count("start, stop, step and axes", op.start(), op.stop(), op.step(), axes);
        Shape shape = op.data().shape();
        if (!shape.hasRank()) {
            return null;
        }
        int rank = shape.rank();
        require(rank > 0, "data is a scalar, so it has no axis to slice");
        require(count.min() <= rank, "there are %s slices for %d axes", count, rank);
        if (!count.isStatic()) {
            return Collections.nCopies(rank, Cut.UNKNOWN);
        }
        List<Cut> given = read(op.start(), op.stop(), op.step(), (int) count.value());
        long[] listed =
                axes == null ? IntStream.range(0, given.size()).asLongStream().toArray() : axes.longs();
        if (listed == null) {
            return Collections.nCopies(rank, Cut.UNKNOWN);
        }
        var cuts = new ArrayList<>(Collections.nCopies(rank, Cut.ALL));
        int[] places = Axes.distinct(listed, rank);
        for (int i = 0; i < places.length; i++) {
            cuts.set(places[i], given.get(i));
        }
        return cuts;
    }

    /// The length that the given vectors share.
    static Dim count(String names, @Nullable Output... vectors) {
        Dim count = Dim.UNKNOWN;
        for (Output vector : vectors) {
            if (vector != null) {
                count = orFail(count.merge(vector.shape().elements()), "%s must have the same length", names);
            }
        }
        return count;
    }

    /// The cuts in the order given. With no `step`, the steps are 1.
    static List<Cut> read(Output start, Output stop, @Nullable Output step, int count) {
        List<Dim> starts = Entries.of(start, count, "start");
        List<Dim> stops = Entries.of(stop, count, "stop");
        List<Dim> steps = step == null ? Collections.nCopies(count, Dim.ONE) : Entries.of(step, count, "step");
        var cuts = new ArrayList<Cut>(count);
        for (int i = 0; i < count; i++) {
            cuts.add(new Cut(starts.get(i), stops.get(i), steps.get(i)));
        }
        return cuts;
    }
}
