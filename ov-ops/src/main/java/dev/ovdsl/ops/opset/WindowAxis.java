package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.Problem.orFail;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Problem;

/// A [Window] along one axis.
///
/// @param span the distance from the kernel's first element to its last, both included
/// @param same whether the padding is chosen to give one window a stride
record WindowAxis(Dim span, long stride, long before, long after, boolean same) {
    /// The number of windows over `size` elements.
    Dim count(Dim size, Rounding rounding) {
        if (same) {
            // A kernel narrower than its stride needs no padding, which leaves a remainder to round up.
            Dim count = size.ceilDiv(stride);
            boolean remainder = rounding == Rounding.CEIL && span.min() < stride;
            return remainder ? count.atLeast(reach(size).ceilDiv(stride)) : count;
        }
        Dim padded = size.plus(before).plus(after);
        if (padded.max() < span.min()) {
            throw Problem.of("the kernel spans %s elements, but the padded data has only %s", span, padded)
                    .hint("Pad the data, or use a smaller kernel or dilation.");
        }
        Dim count = rounding == Rounding.FLOOR
                ? reach(size).floorDiv(stride)
                : reach(size).ceilDiv(stride);
        count = Spatial.positive(count, "the number of windows");
        return rounding == Rounding.CEIL_TORCH ? startingInData(count, size) : count;
    }

    /// The number of elements that `count` windows cover, less the padding, plus `extra`.
    Dim cover(Dim count, long extra) {
        Dim overhang = span.plus(extra).plus(-stride).minus(padding());
        Dim size = Spatial.positive(count, "a spatial size").times(stride).plus(overhang);
        return orFail(size.merge(Dim.UNKNOWN), "the padding crops more than the whole result (size %s)", size);
    }

    boolean fitsInPadding() {
        return span.max() <= Math.max(before, after);
    }

    /// The count times the stride, before rounding. The terms that may cancel are summed first, to keep the name.
    private Dim reach(Dim size) {
        return size.plus(padding().plus(stride).minus(span));
    }

    private Dim padding() {
        return Dim.of(before).plus(after);
    }

    /// Drops a last window that starts after the data. The rule is monotonic, so it carries bounds to bounds.
    private Dim startingInData(Dim count, Dim size) {
        Dim fitting = size.atLeast(Dim.of(span.min()).minus(padding()));
        Dim starts = fitting.plus(before).ceilDiv(stride);
        return count.atMost(starts).atLeast(count.plus(-1));
    }
}
