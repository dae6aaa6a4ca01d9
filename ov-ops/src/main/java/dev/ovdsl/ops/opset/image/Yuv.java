package dev.ovdsl.ops.opset.image;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import java.util.List;

/// Shapes of YUV 4:2:0 images, which have one U and one V value for each square of four pixels. Every plane is
/// `[batch, height, width, channels]`; a single plane has the colour rows below the Y rows.
final class Yuv {
    private Yuv() {}

    /// The three-channel image that a single plane holds.
    static TensorType fromSinglePlane(Output plane) {
        Shape shape = pixels(plane, "y", 1);
        Dim third = orFail(
                shape.dim(1).exactDiv(Dim.of(3)),
                "a single plane has 3 rows for every 2 of the image, so its height cannot be %s",
                shape.dim(1));
        return colour(plane, shape.with(1, third.times(2)));
    }

    /// The three-channel image that `y` and the colour planes hold together.
    static TensorType fromPlanes(Output y, List<String> names, List<Output> planes) {
        Shape shape = pixels(y, "y", 1);
        for (int i = 0; i < planes.size(); i++) {
            Shape plane = pixels(planes.get(i), names.get(i), 2 / planes.size());
            Shape doubled =
                    Shape.of(plane.dim(0), plane.dim(1).times(2), plane.dim(2).times(2), 1);
            shape = orFail(
                    shape.merge(doubled), "%s must have the batch of y and half its height and width", names.get(i));
        }
        return colour(y, shape);
    }

    /// The NV12 planes of a three-channel image.
    static List<TensorType> toNv12(Output data, boolean singlePlane) {
        Shape y = pixels(data, "data", 3).with(3, Dim.ONE);
        Shape uv = Shape.of(y.dim(0), half(y.dim(1), "height"), half(y.dim(2), "width"), 2);
        TensorType type = data.tensorType();
        return singlePlane ? List.of(type.with(y.with(1, uv.dim(1).times(3)))) : List.of(type.with(y), type.with(uv));
    }

    private static TensorType colour(Output source, Shape y) {
        half(y.dim(2), "width");
        return source.tensorType().with(y.with(3, Dim.of(3)));
    }

    private static Shape pixels(Output plane, String name, int channels) {
        ElementType type = plane.type();
        require(
                type == ElementType.U8 || type.isFloat(),
                "%s must have u8 or a floating-point type, not %s",
                name,
                type);
        Shape expected = Shape.ofRank(4).with(3, Dim.of(channels));
        return orFail(plane.shape().merge(expected), "%s must be [batch, height, width, %d]", name, channels);
    }

    private static Dim half(Dim size, String name) {
        return orFail(size.exactDiv(Dim.of(2)), "the %s must be even, not %s", name, size);
    }
}
