package dev.ovdsl.ops.opset;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Carries what is known of a small tensor's elements ([Output#values()]) through ops that only move them.
public final class ValueFlow {
    private ValueFlow() {}

    /// The elements of a static `result`, each taken from the place in `data` that `source` gives for its own place;
    /// null if nothing is known of `data`. `source` may change and return its argument.
    public static @Nullable List<Dim> pick(Output data, Shape result, UnaryOperator<long[]> source) {
        return pick(data, result, source, Dim.ANY_VALUE);
    }

    /// Like [#pick(Output, Shape, UnaryOperator)], with `outside` for the places that `data` lacks.
    public static @Nullable List<Dim> pick(Output data, Shape result, UnaryOperator<long[]> source, Dim outside) {
        List<Dim> known = data.values();
        if (known == null) {
            return null;
        }
        long[] from = data.shape().toLongArray();
        long[] to = result.toLongArray();
        long count = result.elements().value();
        var values = new ArrayList<Dim>();
        for (int i = 0; i < count; i++) {
            int offset = offset(source.apply(place(i, to)), from);
            values.add(offset < 0 ? outside : known.get(offset));
        }
        return values;
    }

    /// The elements of the part of `data` that starts at `start` along `axis`.
    public static @Nullable List<Dim> part(Output data, Shape result, int axis, long start) {
        return pick(data, result, place -> {
            place[axis] += start;
            return place;
        });
    }

    /// The row-major offset of a place in a small tensor; -1 if it lies outside.
    public static int offset(long[] place, long[] sizes) {
        long offset = 0;
        for (int axis = 0; axis < sizes.length; axis++) {
            if (place[axis] < 0 || place[axis] >= sizes[axis]) {
                return -1;
            }
            offset = offset * sizes[axis] + place[axis];
        }
        return (int) offset;
    }

    private static long[] place(long offset, long[] sizes) {
        long[] place = new long[sizes.length];
        long rest = offset;
        for (int axis = sizes.length - 1; axis >= 0; axis--) {
            place[axis] = rest % sizes[axis];
            rest /= sizes[axis];
        }
        return place;
    }
}
