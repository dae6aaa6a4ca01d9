package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.Attributes;
import dev.ovdsl.ops.define.Default;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// How a kernel slides over the spatial axes of its data. Each list has one number an axis; an empty one stands for
/// the default on every axis.
///
/// @param strides the step from one window to the next, for each spatial axis; ones if empty
/// @param dilations the distance between the kernel's elements, for each spatial axis; ones if empty
/// @param padsBegin the padding before each spatial axis; zeros if empty
/// @param padsEnd the padding after each spatial axis; zeros if empty
/// @param autoPad anything but `explicit` takes the place of `padsBegin` and `padsEnd`
@Attributes
public record Window(
        @Default("") List<Long> strides,
        @Default("") List<Long> dilations,
        @Default("") List<Long> padsBegin,
        @Default("") List<Long> padsEnd,
        @Default("explicit") AutoPad autoPad) {

    /// How many windows fit along each axis of `sizes`.
    public Shape slide(Shape sizes, Shape kernel, Rounding rounding) {
        return eachAxis(sizes, kernel, axis -> along(axis, kernel).count(sizes.dim(axis), rounding));
    }

    /// The reverse of sliding: the sizes that `counts` windows cover, less the padding, plus `extra`.
    public Shape spread(Shape counts, Shape kernel, List<Long> extra) {
        checkLength("output_padding", extra, rank(counts, kernel));
        return eachAxis(counts, kernel, axis -> along(axis, kernel).cover(counts.dim(axis), at(extra, axis, 0)));
    }

    /// Checks the attributes, and gives a shape of unknown sizes with as many axes as the window has.
    public Shape check(Shape sizes, Shape kernel) {
        return eachAxis(sizes, kernel, _ -> Dim.UNKNOWN);
    }

    /// Checks that no padding is negative, for ops that cannot crop.
    public void forbidCropping() {
        checkLeast("pads_begin", padsBegin, 0);
        checkLeast("pads_end", padsEnd, 0);
    }

    /// Whether the padding at either end of some axis is as wide as a kernel of these sizes spans.
    public boolean hasEmptyWindows(List<Long> kernel) {
        Shape sizes = Shape.of(kernel);
        return IntStream.range(0, kernel.size())
                .mapToObj(axis -> along(axis, sizes))
                .anyMatch(WindowAxis::fitsInPadding);
    }

    /// Writes out the empty lists in full, as Intel's reader needs them.
    public void adjustIr(Map<String, String> attributes, Shape sizes, Shape kernel) {
        int rank = Math.max(rank(sizes, kernel), 0);
        for (String name : List.of("strides", "dilations")) {
            fill(attributes, name, rank, 1);
        }
        for (String name : List.of("pads_begin", "pads_end", "output_padding")) {
            fill(attributes, name, rank, 0);
        }
    }

    /// Checks that a list of numbers for the spatial axes is empty or has `rank` of them; any number if `rank` is -1.
    public static void checkLength(String name, List<Long> values, int rank) {
        require(
                values.isEmpty() || rank < 0 || values.size() == rank,
                "%s %s must have one number for each of the %d spatial axes",
                name,
                values,
                rank);
    }

    private Shape eachAxis(Shape sizes, Shape kernel, IntFunction<Dim> rule) {
        int rank = rank(sizes, kernel);
        if (!kernel.canHaveRank(rank)) {
            throw Problem.of("the kernel %s and the data's spatial axes %s differ in number", kernel, sizes);
        }
        checkLength("strides", strides, rank);
        checkLength("dilations", dilations, rank);
        checkLength("pads_begin", padsBegin, rank);
        checkLength("pads_end", padsEnd, rank);
        checkLeast("strides", strides, 1);
        checkLeast("dilations", dilations, 1);
        var dims = new ArrayList<Dim>();
        for (int axis = 0; axis < rank; axis++) {
            dims.add(rule.apply(axis));
        }
        return rank < 0 ? Shape.UNKNOWN_RANK : Shape.ofDims(dims);
    }

    /// The number of spatial axes, or -1 if nothing tells it.
    private int rank(Shape sizes, Shape kernel) {
        if (sizes.hasRank() || kernel.hasRank()) {
            return sizes.hasRank() ? sizes.rank() : kernel.rank();
        }
        return Stream.of(strides, dilations, padsBegin, padsEnd)
                .map(List::size)
                .filter(size -> size > 0)
                .findFirst()
                .orElse(-1);
    }

    private WindowAxis along(int axis, Shape kernel) {
        Dim gaps = Spatial.positive(kernel.dim(axis), "a kernel's size").plus(-1);
        boolean explicit = autoPad == AutoPad.EXPLICIT;
        return new WindowAxis(
                gaps.times(at(dilations, axis, 1)).plus(1),
                at(strides, axis, 1),
                explicit ? at(padsBegin, axis, 0) : 0,
                explicit ? at(padsEnd, axis, 0) : 0,
                autoPad.isSame());
    }

    private static long at(List<Long> values, int axis, long fallback) {
        return values.isEmpty() ? fallback : values.get(axis);
    }

    private static void checkLeast(String name, List<Long> values, long least) {
        for (long value : values) {
            require(value >= least, "%s %s must all be at least %d", name, values, least);
        }
    }

    private static void fill(Map<String, String> attributes, String name, int rank, long value) {
        attributes.replace(name, "", Attribute.spell(Collections.nCopies(rank, value)));
    }
}
