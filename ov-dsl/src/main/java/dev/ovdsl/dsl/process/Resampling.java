package dev.ovdsl.dsl.process;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.opset.activation.ActivationOps;
import dev.ovdsl.ops.opset.image.ImageOps;
import dev.ovdsl.ops.opset.image.Sampling.CoordinateTransformationMode;
import dev.ovdsl.ops.opset.image.Sampling.Mode;
import dev.ovdsl.ops.opset.image.Sampling.NearestMode;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.List;

/// Resizes NHWC images, in the arrangements that the CPU is fast at.
final class Resampling {
    private static final double PILLOW_CUBIC = -0.5;

    private Resampling() {}

    /// The result is f32, and if `bytes` holds, whole numbers from 0 to 255.
    static Tensor resize(Tensor image, Tensor height, Tensor width, Filter filter, boolean bytes) {
        if (filter == Filter.NEAREST || filter == Filter.LINEAR) {
            Tensor planes = Layout.NHWC.convert(image, Layout.NCHW).cast(F32);
            Tensor resized = interpolate(planes, List.of(2, 3), List.of(height, width), filter);
            return Layout.NCHW.convert(round(resized, bytes), Layout.NHWC);
        }
        // Pillow resizes the width first, and goes back to bytes before the height.
        Tensor columns = resizeRows(image.swapAxes(1, 2), width, filter, bytes);
        return resizeRows(columns.swapAxes(1, 2), height, filter, bytes);
    }

    /// The kernel works on many channels at once, so a whole row poses as the channels of one pixel.
    private static Tensor resizeRows(Tensor image, Tensor rows, Filter filter, boolean bytes) {
        Tensor lines =
                Tensor.of(ShapeOps.reshape(image, new long[] {0, 0, 1, -1}, options -> options.specialZero(true)));
        Tensor resized = interpolate(lines.cast(F32), List.of(1, 2), List.of(rows, Tensor.constant(1L)), filter);
        return round(resized, bytes).reshape(image.size(0), rows, image.size(2), image.size(3));
    }

    private static Tensor round(Tensor x, boolean bytes) {
        return bytes ? Tensor.of(ActivationOps.clamp(x.add(0.5).floor(), 0, 255)) : x;
    }

    private static Tensor interpolate(Tensor x, List<Integer> axes, List<Tensor> sizes, Filter filter) {
        Mode mode = switch (filter) {
            case NEAREST -> Mode.NEAREST;
            case LINEAR -> Mode.LINEAR_ONNX;
            case BILINEAR -> Mode.BILINEAR_PILLOW;
            case BICUBIC -> Mode.BICUBIC_PILLOW;
        };
        var centres = filter == Filter.NEAREST
                ? CoordinateTransformationMode.TF_HALF_PIXEL_FOR_NN
                : CoordinateTransformationMode.HALF_PIXEL;
        return Tensor.of(ImageOps.interpolate(
                x,
                Tensor.stack(sizes, 0),
                mode,
                options -> options.axes(axes)
                        .coordinateTransformationMode(centres)
                        .nearestMode(NearestMode.FLOOR)
                        .cubeCoeff(PILLOW_CUBIC)));
    }
}
