package dev.ovdsl.dsl;

import dev.ovdsl.ops.Problem;
import org.jspecify.annotations.Nullable;

/// One part of an index into a [Tensor]. A position is a number or an integer scalar tensor, and a negative one
/// counts from the end.
public sealed interface Index {
    /// One position; the axis is dropped. NumPy's `i`.
    static Index at(Object position) {
        return new At(position);
    }

    /// The whole axis. NumPy's `:`.
    static Range all() {
        return new Range(null, null, 1);
    }

    /// NumPy's `start:stop`.
    static Range range(Object start, Object stop) {
        return new Range(start, stop, 1);
    }

    /// NumPy's `start:`.
    static Range from(Object start) {
        return new Range(start, null, 1);
    }

    /// NumPy's `:stop`.
    static Range to(Object stop) {
        return new Range(null, stop, 1);
    }

    /// Exactly `size` elements from `start`, so that the shape is known even if the start is not.
    static Index block(Object start, long size) {
        Problem.require(size >= 0, "A block cannot have %d elements", size);
        return new Block(start, size);
    }

    /// A new axis of size 1. NumPy's `None`.
    static Index newAxis() {
        return Marker.NEW_AXIS;
    }

    /// As many whole axes as are left. NumPy's `...`.
    static Index ellipsis() {
        return Marker.ELLIPSIS;
    }

    /// See [#at].
    record At(Object position) implements Index {}

    /// See [#range]. A null limit is open.
    record Range(@Nullable Object start, @Nullable Object stop, long step) implements Index {
        /// Checks the step.
        public Range {
            Problem.require(step != 0, "A slice's step cannot be zero");
        }

        /// Every `distance`-th element; backwards if negative.
        public Range step(long distance) {
            return new Range(start, stop, distance);
        }
    }

    /// See [#block].
    record Block(Object start, long size) implements Index {}

    /// The indices that take no axis of their own.
    enum Marker implements Index {
        NEW_AXIS,
        ELLIPSIS
    }
}
