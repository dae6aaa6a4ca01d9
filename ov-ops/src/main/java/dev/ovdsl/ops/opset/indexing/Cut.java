package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Problem.require;

import com.google.common.math.LongMath;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.ValueFlow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a slice takes from one axis, as Python's `start:stop:step` does, but for one corner: see [#first].
record Cut(Dim start, Dim stop, Dim step) {
    static final Cut ALL = new Cut(Dim.of(0), Dim.of(Long.MAX_VALUE), Dim.ONE);
    static final Cut UNKNOWN = new Cut(Dim.ANY_VALUE, Dim.ANY_VALUE, Dim.ANY_VALUE);

    /// Stands in for a size with no upper bound: far beyond every bound that is not itself meant as "the end".
    private static final long HUGE = 1L << 40;

    Cut {
        require(!step.is(0), "a step cannot be 0");
    }

    /// The shape that is left of `shape` by a cut for each axis.
    static Shape apply(List<Cut> cuts, Shape shape) {
        var sizes = new ArrayList<Dim>(cuts.size());
        for (int axis = 0; axis < cuts.size(); axis++) {
            sizes.add(cuts.get(axis).length(shape.dim(axis)));
        }
        return Shape.ofDims(sizes);
    }

    /// The elements that are left of `data` by a cut for each axis, if they are known.
    static @Nullable List<Dim> values(List<Cut> cuts, Output data) {
        Shape shape = data.shape();
        if (!shape.isStatic() || !cuts.stream().allMatch(Cut::isStatic)) {
            return null;
        }
        return ValueFlow.pick(data, apply(cuts, shape), place -> {
            Arrays.setAll(
                    place,
                    axis -> cuts.get(axis).source(place[axis], shape.dim(axis).value()));
            return place;
        });
    }

    /// How many elements are taken from an axis of `size`.
    Dim length(Dim size) {
        if (!step.isStatic()) {
            return Dim.between(0, size.max());
        }
        return span(size).ceilDiv(Math.abs(Math.max(step.value(), -Long.MAX_VALUE)));
    }

    private boolean isStatic() {
        return start.isStatic() && stop.isStatic() && step.isStatic();
    }

    private long source(long place, long size) {
        return first(start.value(), size) + place * step.value();
    }

    /// The distance from the start to the stop. It keeps a name where the cut starts at an end of the axis.
    private Dim span(Dim size) {
        long reach = size.isBounded() ? size.max() : Integer.MAX_VALUE - 1;
        if (step.value() > 0 && (start.is(0) || start.max() <= -reach) && stop.min() >= 0) {
            return stop.min() >= reach ? size : size.atMost(stop);
        }
        if (step.value() < 0 && (start.is(-1) || start.min() >= reach) && stop.max() < -reach) {
            return size;
        }
        return start.sameAs(stop) && start.min() >= 0 ? Dim.of(0) : spanBounds(size);
    }

    /// The span is linear in the start, the stop and the size between a few corners, so its extremes lie at those.
    private Dim spanBounds(Dim size) {
        long least = Long.MAX_VALUE;
        long most = 0;
        for (long from : corners(start, size)) {
            for (long to : corners(stop, size)) {
                for (long length : turningSizes(size, from, to)) {
                    long span = Math.max(0, Long.signum(step.value()) * (clamp(to, length) - first(from, length)));
                    least = Math.min(least, span);
                    most = Math.max(most, span);
                }
            }
        }
        return Dim.between(least, !size.isBounded() && most > HUGE / 2 ? Dim.UNBOUNDED : most);
    }

    private static long[] corners(Dim bound, Dim size) {
        long[] corners = bound.isStatic()
                ? new long[] {bound.value()}
                : new long[] {
                    bound.min(),
                    bound.max(),
                    Math.clamp(-1L, bound.min(), bound.max()),
                    Math.clamp(0L, bound.min(), bound.max())
                };
        for (int i = 0; i < corners.length; i++) {
            // Exporters write the limits of i32 or i64 for "the end".
            boolean open = !size.isBounded() && (corners[i] >= Integer.MAX_VALUE || corners[i] <= -Integer.MAX_VALUE);
            corners[i] = open ? Long.signum(corners[i]) * Long.MAX_VALUE : Math.max(corners[i], -Long.MAX_VALUE);
        }
        return corners;
    }

    private static long[] turningSizes(Dim size, long from, long to) {
        if (size.isStatic()) {
            return new long[] {size.value()};
        }
        long top = size.isBounded() ? size.max() : Math.max(HUGE, size.min());
        long[] sizes = {0, 1, top, edge(from) - 1, edge(from), edge(to) - 1, edge(to)};
        Arrays.setAll(sizes, i -> Math.clamp(sizes[i], size.min(), top));
        return sizes;
    }

    /// The smallest size that has an element at `bound`.
    private static long edge(long bound) {
        return bound < 0 ? -bound : LongMath.saturatedAdd(bound, 1);
    }

    /// The first place taken. Going backwards from before the axis, OpenVINO takes element 0 where Python takes none.
    private long first(long bound, long size) {
        return size == 0 ? clamp(bound, size) : Math.max(clamp(bound, size), 0);
    }

    /// A bound as a place on the axis. Going backwards, the place before the first element is -1.
    private long clamp(long bound, long size) {
        long place = bound < 0 ? bound + size : bound;
        return step.value() > 0 ? Math.clamp(place, 0, size) : Math.clamp(place, -1, size - 1);
    }
}
