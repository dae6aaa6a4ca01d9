package dev.ovdsl.dsl.process;

import static dev.ovdsl.dsl.Index.all;
import static dev.ovdsl.dsl.Index.block;
import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.List;

/// A batch of images in NHWC, and the geometry on it.
///
/// @param bytes whether the pixels are whole numbers from 0 to 255, which a resize keeps them as
record Picture(Tensor pixels, Placement placement, boolean bytes) {
    private static final int HEIGHT = 1;
    private static final int WIDTH = 2;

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
        return new Picture(
                Resampling.resize(pixels, height, width, filter, bytes), placement.resized(height, width), bytes);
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
}
