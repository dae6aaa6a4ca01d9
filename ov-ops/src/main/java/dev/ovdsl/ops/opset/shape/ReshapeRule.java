package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.Entries;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// The shape that a [Reshape] gives. Sizes that stand on both sides cancel before -1 is worked out, so it keeps its
/// name and tight bounds.
record ReshapeRule(Shape input, List<Dim> target, boolean specialZero) {
    private static final Dim REST = Dim.of(-1);

    Shape result() {
        int rest = target.indexOf(REST);
        require(rest == target.lastIndexOf(REST), "only one size can be -1, but the shape is %s", target);
        var sizes = new ArrayList<Dim>();
        for (int axis = 0; axis < target.size(); axis++) {
            sizes.add(size(axis, rest >= 0));
        }
        if (rest >= 0) {
            sizes.set(rest, quotient(sizes, rest));
            return Shape.ofDims(sizes);
        }
        if (!canFill(Shape.ofDims(sizes).elements())) {
            throw mismatch();
        }
        settleLoneUnknown(sizes);
        return Shape.ofDims(sizes);
    }

    private boolean canFill(Dim elements) {
        return elements.canBe(input.elements())
                && (!elements.isStatic()
                        || !input.hasRank()
                        || input.dims().stream()
                                .filter(size -> size.isStatic() && !size.is(0))
                                .allMatch(size -> elements.value() % size.value() == 0));
    }

    private Dim size(int axis, boolean restIsTaken) {
        Dim entry = Entries.atLeast(target.get(axis), -1, "a size");
        if (copies(axis)) {
            require(hasAxis(axis), "the 0 at place %d copies an axis that %s does not have", axis, input);
            return input.dim(axis);
        }
        if (entry.equals(REST) || (entry.canBe(-1) && !restIsTaken)) {
            return Dim.UNKNOWN;
        }
        Dim size = Entries.atLeast(entry, 0, "a size");
        if (specialZero && size.canBe(0) && hasAxis(axis) && !divides(size, input.dim(axis))) {
            return size.atLeast(1).union(input.dim(axis));
        }
        return size;
    }

    /// Whether `multiple` is `size` times something, and so is 0 whenever `size` is.
    private static boolean divides(Dim size, Dim multiple) {
        Dim factor = multiple.exactDiv(size);
        return factor != null && factor.times(size).sameAs(multiple);
    }

    /// One size that is only known at run time has to be what the others leave.
    private void settleLoneUnknown(List<Dim> sizes) {
        int open = sizes.indexOf(Dim.UNKNOWN);
        boolean othersFixIt = open >= 0
                && !copies(open)
                && input.hasRank()
                && IntStream.range(0, sizes.size())
                        .allMatch(axis -> axis == open || sizes.get(axis).min() > 0);
        if (othersFixIt) {
            sizes.set(open, quotient(sizes, open));
        }
    }

    private Dim quotient(List<Dim> sizes, int rest) {
        if (!input.hasRank()) {
            // As in OpenVINO, a tensor of unknown rank that is flattened is taken to have elements.
            return sizes.size() == 1 ? Dim.UNKNOWN.atLeast(1) : Dim.UNKNOWN;
        }
        var above = new ArrayList<Dim>();
        for (int axis = 0; axis < input.rank(); axis++) {
            if (!copies(axis)) {
                above.add(input.dim(axis));
            }
        }
        Dim below = Dim.ONE;
        for (int axis = 0; axis < sizes.size(); axis++) {
            if (axis != rest && !copies(axis) && !cancel(above, sizes.get(axis))) {
                below = below.times(sizes.get(axis));
            }
        }
        Dim elements = Shape.ofDims(above).elements();
        // Beside a literal 0 any size would do, and OpenVINO chooses 1.
        Dim quotient = below.is(0) && elements.canBe(0) ? Dim.ONE : elements.exactDiv(below);
        if (quotient == null) {
            throw mismatch();
        }
        return quotient;
    }

    private static boolean cancel(List<Dim> above, Dim size) {
        for (int i = 0; i < above.size() && !size.is(0); i++) {
            if (above.get(i).sameAs(size)) {
                above.remove(i);
                return true;
            }
        }
        return false;
    }

    private boolean copies(int axis) {
        return specialZero && axis < target.size() && target.get(axis).is(0);
    }

    private boolean hasAxis(int axis) {
        return !input.hasRank() || axis < input.rank();
    }

    private Problem mismatch() {
        Problem problem = Problem.of("%s has %s elements, which do not fill %s", input, input.elements(), target);
        return !specialZero && target.contains(Dim.of(0))
                ? problem.hint("Should 0 copy the input's size? Pass specialZero = true.")
                : problem;
    }
}
