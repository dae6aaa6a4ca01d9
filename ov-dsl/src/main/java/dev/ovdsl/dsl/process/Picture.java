package dev.ovdsl.dsl.process;

import static dev.ovdsl.dsl.Index.all;
import static dev.ovdsl.dsl.Index.block;
import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.opset.image.ImageOps;
import dev.ovdsl.ops.opset.image.Sampling.CoordinateTransformationMode;
import dev.ovdsl.ops.opset.image.Sampling.Mode;
import dev.ovdsl.ops.opset.image.Sampling.NearestMode;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.List;

/// A batch of images in NHWC, and the geometry on it.
///
/// @param bytes whether the pixels are whole numbers from 0 to 255, which a resize keeps them as
record Picture(Tensor pixels, Placement placement, boolean bytes) {
    private static final int HEIGHT = 1;
    private static final int WIDTH = 2;
    private static final double PILLOW_CUBIC = -0.5;

    Picture resize(long height, long width, Filter filter) {
        return resize(Tensor.constant(height), Tensor.constant(width), filter).knownToBe(height, width);
    }

    /// The longer edge is rounded down, as torchvision and transformers do.
    Picture resizeShortestEdge(long edge, Filter filter) {
        Tensor shortest = height().minimum(width());
        return resize(height().mul(edge).floorDiv(shortest), width().mul(edge).floorDiv(shortest), filter);
    }

    Picture letterbox(long height, long width, Filter filter, double fill) {
        Picture fitted = resize(fit(height(), height, width(), width), fit(width(), width, height(), height), filter);
        Tensor above = fitted.height().rsub(height).floorDiv(2);
        Tensor before = fitted.width().rsub(width).floorDiv(2);
        return fitted.frame(above.neg(), before.neg(), height, width, fill);
    }

    Picture centerCrop(long height, long width) {
        return frame(height().sub(height).floorDiv(2), width().sub(width).floorDiv(2), height, width, 0);
    }

    /// The window with this corner and size. What lies outside the image is `fill`.
    Picture frame(Tensor top, Tensor left, long height, long width, double fill) {
        Tensor below = top.add(height).sub(height());
        Tensor after = left.add(width).sub(width());
        Tensor padded = pixels.cast(F32)
                .pad(
                        List.of(0, top.neg().maximum(0), left.neg().maximum(0), 0),
                        List.of(0, below.maximum(0), after.maximum(0), 0),
                        fill);
        Tensor window = padded.get(all(), block(top.maximum(0), height), block(left.maximum(0), width));
        return new Picture(window, placement.framed(top, left, height, width), bytes).knownToBe(height, width);
    }

    private Picture resize(Tensor height, Tensor width, Filter filter) {
        Tensor x = pixels.cast(F32);
        if (bytes && (filter == Filter.BILINEAR || filter == Filter.BICUBIC)) {
            // Pillow goes back to bytes between its two passes.
            x = toBytes(interpolate(x, height(), width, filter));
        }
        x = interpolate(x, height, width, filter);
        return new Picture(bytes ? toBytes(x) : x, placement.resized(height, width), bytes);
    }

    /// Pins sizes that the device cannot infer, so that the model behind stays static.
    private Picture knownToBe(long height, long width) {
        var pinned = ShapeOps.reshape(pixels, new long[] {0, height, width, 0}, options -> options.specialZero(true));
        return new Picture(Tensor.of(pinned), placement, bytes);
    }

    private Tensor height() {
        return pixels.size(HEIGHT);
    }

    private Tensor width() {
        return pixels.size(WIDTH);
    }

    /// The new length of an edge, rounded to the nearest, when neither edge may pass its limit.
    private static Tensor fit(Tensor edge, long limit, Tensor other, long otherLimit) {
        return edge.mul(2 * otherLimit)
                .add(other)
                .floorDiv(other.mul(2))
                .minimum(limit)
                .maximum(1);
    }

    static Tensor toBytes(Tensor x) {
        return x.add(0.5).floor().clamp(0, 255);
    }

    private static Tensor interpolate(Tensor x, Tensor height, Tensor width, Filter filter) {
        Mode mode = switch (filter) {
            case NEAREST -> Mode.NEAREST;
            case LINEAR -> Mode.LINEAR_ONNX;
            case BILINEAR -> Mode.BILINEAR_PILLOW;
            case BICUBIC -> Mode.BICUBIC_PILLOW;
        };
        // The CPU's fast kernels want the image last, but for Pillow's, which want the channels last.
        boolean planar = filter == Filter.NEAREST || filter == Filter.LINEAR;
        Tensor data = planar ? Layout.NHWC.convert(x, Layout.NCHW) : x;
        Tensor resized = Tensor.of(ImageOps.interpolate(
                data,
                Tensor.stack(List.of(height, width), 0),
                mode,
                options -> options.axes(planar ? List.of(2, 3) : List.of(HEIGHT, WIDTH))
                        .coordinateTransformationMode(
                                filter == Filter.NEAREST
                                        ? CoordinateTransformationMode.TF_HALF_PIXEL_FOR_NN
                                        : CoordinateTransformationMode.HALF_PIXEL)
                        .nearestMode(NearestMode.FLOOR)
                        .cubeCoeff(PILLOW_CUBIC)));
        return planar ? Layout.NCHW.convert(resized, Layout.NHWC) : resized;
    }
}
