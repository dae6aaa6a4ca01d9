package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.Entries;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What the gathers and scatters share: checks of constant indices, and the shapes that indices select.
final class Indices {
    private Indices() {}

    /// Checks the indices that are known against the size of their axis. Negative ones count from the end.
    static void check(Output indices, Dim size, long axis) {
        for (long index : known(indices)) {
            check(index, size, axis);
        }
    }

    static void check(long index, Dim size, long axis) {
        if (index >= size.max() || index < -size.max()) {
            throw Problem.of("the index %d is out of range for axis %d, of size %s", index, axis, size);
        }
    }

    /// The indices, or none if they come at run time.
    static long[] known(Output indices) {
        return Objects.requireNonNullElse(indices.longs(), new long[0]);
    }

    /// The shape of `data` with one axis replaced by the axes of `indices` that follow the batch.
    static Shape alongAxis(Shape data, Shape indices, int axis, int batch) {
        return batch(data, indices, batch)
                .concat(data.slice(batch, axis))
                .concat(indices.slice(batch, indices.rank()))
                .concat(data.slice(axis + 1, data.rank()));
    }

    /// The shape of what the tuples along the last axis of `indices` select in `data`.
    static Shape byTuples(Shape data, Output indices, int batch) {
        Shape tuples = indices.shape();
        require(batch >= 0, "batch_dims cannot be negative");
        require(!tuples.hasRank() || tuples.rank() > batch, "indices must have %d or more axes", batch + 1L);
        require(!data.hasRank() || data.rank() > batch, "data must have %d or more axes", batch + 1L);
        if (!data.hasRank() || !tuples.hasRank()) {
            return Shape.UNKNOWN_RANK;
        }
        Shape leading = batch(data, tuples, batch).concat(tuples.slice(batch, tuples.rank() - 1));
        Dim length = tuples.dim(-1);
        require(length.min() <= data.rank() - batch, "tuples of %s indices are too long for %s", length, data);
        if (!length.isStatic()) {
            return Shape.UNKNOWN_RANK;
        }
        int depth = (int) length.value();
        long[] known = known(indices);
        for (int i = 0; i < known.length; i++) {
            int axis = batch + i % depth;
            check(known[i], data.dim(axis), axis);
        }
        return leading.concat(data.slice(batch + depth, data.rank()));
    }

    /// The leading axes that `data` and `indices` share.
    static Shape batch(Shape data, Shape indices, int batch) {
        Shape ours = data.slice(0, batch);
        Shape theirs = indices.slice(0, batch);
        return orFail(ours.merge(theirs), "the batch sizes differ (%s and %s)", ours, theirs);
    }

    /// Checks that `updates` has the shape of the places that it is written to.
    static void checkUpdates(Output updates, Shape places) {
        require(
                places.merge(updates.shape()) != null,
                "updates must have the shape %s, not %s",
                places,
                updates.shape());
    }

    /// The elements of a vector after a scatter that replaces some; null for other ranks.
    static @Nullable List<Dim> scattered(Output data, Output indices, Output updates) {
        long[] places = indices.longs();
        List<Dim> before = Entries.of(data);
        List<Dim> written = Entries.of(updates);
        if (places == null
                || before == null
                || written == null
                || data.shape().rank() != 1
                || places.length != written.size()) {
            return null;
        }
        var values = new ArrayList<>(before);
        var seen = new HashSet<Integer>();
        for (int i = 0; i < places.length; i++) {
            int place = Math.floorMod(places[i], values.size());
            // Devices differ on which of two writes to one place wins.
            values.set(
                    place, seen.add(place) ? written.get(i) : values.get(place).union(written.get(i)));
        }
        return values;
    }
}
