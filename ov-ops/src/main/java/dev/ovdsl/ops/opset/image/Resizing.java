package dev.ovdsl.ops.opset.image;

import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.I8;
import static dev.ovdsl.ops.ElementType.U32;
import static dev.ovdsl.ops.ElementType.U64;
import static dev.ovdsl.ops.ElementType.U8;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.Spatial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// The shape rule that all forms of Interpolate share.
final class Resizing {
    /// What Intel's runtime adds to a scale, so that 10 times 0.7 is 7.
    private static final float SLACK = 1e-6f;

    private static final List<ElementType> SCALE_TYPES = List.of(F32, F16, BF16);
    private static final List<ElementType> INDEX_TYPES = List.of(I32, I64, U32, U64);
    private static final List<ElementType> DATA_TYPES = List.of(F32, F16, BF16, F64, I8, U8, I32, I64);

    private Resizing() {}

    /// Checks the types of the inputs other than the sizes and scales.
    static void checkTypes(Output data, @Nullable Output axes) {
        checkType(data, "data", DATA_TYPES);
        if (axes != null) {
            checkType(axes, "axes", INDEX_TYPES);
        }
    }

    /// The shape after padding, which is applied before resizing.
    static Shape padded(Shape shape, List<Long> before, List<Long> after) {
        return pad(pad(shape, before, "pads_begin"), after, "pads_end");
    }

    /// The shape with `axes` resized, or all axes if that is null.
    static Shape resize(Shape shape, Output target, boolean byScales, @Nullable Output axes) {
        long[] listed = axes == null ? null : axes.longs();
        if (listed != null) {
            return resize(shape, target, byScales, listed);
        }
        if (axes == null && shape.hasRank()) {
            return resize(
                    shape, target, byScales, LongStream.range(0, shape.rank()).toArray());
        }
        checkTarget(target, byScales, axes == null ? Dim.UNKNOWN : axes.shape().dim(0));
        return shape.hasRank() ? Shape.ofRank(shape.rank()) : shape;
    }

    /// The shape with `axes` resized.
    static Shape resize(Shape shape, Output target, boolean byScales, long[] axes) {
        checkTarget(target, byScales, Dim.of(axes.length));
        for (long axis : axes) {
            require(axis >= 0, "axis %d is negative; this op counts axes from the start only", axis);
        }
        int[] places = Axes.distinct(axes, shape.hasRank() ? shape.rank() : Shape.MAX_RANK);
        Shape before = Shape.ofDims(Arrays.stream(places).mapToObj(shape::dim).toList());
        Shape after = byScales ? scaled(before, target.constant()) : Spatial.sizesIn(target, "sizes", before);
        Shape result = shape;
        for (int i = 0; i < places.length; i++) {
            result = result.with(places[i], after.dim(i));
        }
        return result;
    }

    private static void checkTarget(Output target, boolean byScales, Dim axes) {
        if (byScales ? !target.type().isFloat() : !target.type().isInteger()) {
            throw byScales
                    ? Problem.of("scales must have a floating-point type, not %s", target.type())
                            .hint("Write 2.0 for 2 or, if these are sizes, set shapeCalculationMode to SIZES.")
                    : Problem.of("sizes must have an integer type, not %s", target.type())
                            .hint("If these are scales, set shapeCalculationMode to SCALES.");
        }
        checkType(target, byScales ? "scales" : "sizes", byScales ? SCALE_TYPES : INDEX_TYPES);
        Dim given = target.shape().dim(0);
        if (!given.canBe(axes)) {
            throw Problem.of("there are %s %s for %s axes", given, byScales ? "scales" : "sizes", axes)
                    .hint("List the axes to resize in axes; without it, every axis is.");
        }
    }

    private static void checkType(Output input, String name, List<ElementType> types) {
        require(types.contains(input.type()), "%s must have one of the types %s, not %s", name, types, input.type());
    }

    private static Shape scaled(Shape sizes, @Nullable NdArray scales) {
        if (scales == null) {
            return Shape.ofRank(sizes.rank());
        }
        var dims = new ArrayList<Dim>();
        for (float scale : scales.toFloatArray()) {
            require(scale > 0 && Float.isFinite(scale), "a scale must be a positive number, not %s", scale);
            dims.add(scaled(sizes.dim(dims.size()), scale));
        }
        return Shape.ofDims(dims);
    }

    /// In f32, as at run time.
    private static Dim scaled(Dim size, float scale) {
        if (scale == 1) {
            return size;
        }
        long min = (long) ((float) size.min() * (scale + SLACK));
        long max = size.isBounded() ? (long) ((float) size.max() * (scale + SLACK)) : Dim.UNBOUNDED;
        Dim bounds = Dim.between(min, max);
        Dim named = scale == Math.rint(scale) ? size.times((long) scale) : bounds;
        return named.withoutName().equals(bounds) ? named : bounds;
    }

    /// Files list fewer pads than axes, or spare zeros, and the runtime takes both.
    private static Shape pad(Shape shape, List<Long> pads, String name) {
        Shape result = shape;
        for (int axis = 0; axis < pads.size(); axis++) {
            long pad = pads.get(axis);
            require(pad >= 0, "%s %s must all be at least 0", name, pads);
            result = pad == 0 ? result : result.with(axis, result.dim(axis).plus(pad));
        }
        return result;
    }
}
