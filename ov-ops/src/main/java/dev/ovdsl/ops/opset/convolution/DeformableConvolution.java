package dev.ovdsl.ops.opset.convolution;

import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.orFail;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Spatial;
import dev.ovdsl.ops.opset.Window;
import org.jspecify.annotations.Nullable;

/// Convolves an image, reading each element of each window at an offset of its own, by bilinear interpolation.
///
/// @param data `[batch, in, height, width]`
/// @param offsets `[batch, deformableGroup * kernel height * kernel width * 2, result height, result width]`, y before
/// x
/// @param filters `[out, in / group, kernel height, kernel width]`
/// @param mask a factor for each element read, shaped like `offsets` with half the channels
/// @param group how many groups the channels are convolved in
/// @param deformableGroup how many groups of channels have offsets of their own
/// @param bilinearInterpolationPad whether a point just outside the image blends with zeros
@Op(opset = 8, alsoReads = 1)
public record DeformableConvolution(
        @In(value = NUMERIC, rank = 4) Output data,
        @In(value = NUMERIC, rank = 4) Output offsets,
        @In(value = NUMERIC, rank = 4) Output filters,
        @In(value = NUMERIC, rank = 4) @Nullable Output mask,
        Window window,
        @Default("1") long group,
        @Default("1") long deformableGroup,
        @Default("false") boolean bilinearInterpolationPad)
        implements ConvolutionOp {
    @Override
    public Shape kernel() {
        return Shape.of(filters.shape().dim(2), filters.shape().dim(3));
    }

    @Override
    public Dim inputChannels() {
        return filters.shape().dim(1).times(group);
    }

    @Override
    public TensorType infer() {
        checkDivides("group", group, outputChannels(), "filters");
        checkDivides("deformable_group", deformableGroup, data.shape().dim(1), "channels");
        TensorType result = ConvolutionOp.super.infer();
        Dim points = kernel().elements().times(deformableGroup);
        Shape shape = agree(result.shape(), offsets, "offsets", points.times(2));
        return result.with(mask == null ? shape : agree(shape, mask, "mask", points));
    }

    private static void checkDivides(String name, long groups, Dim count, String what) {
        orFail(
                count.exactDiv(Spatial.positive(groups, name)),
                "%s %d does not divide the %s %s",
                name,
                groups,
                count,
                what);
    }

    /// The result's shape, narrowed by an input that has `channels` values for each of its positions.
    private static Shape agree(Shape result, Output input, String name, Dim channels) {
        Shape expected = result.with(1, channels);
        return orFail(expected.merge(input.shape()), "%s must have the shape %s", name, expected)
                .with(1, result.dim(1));
    }
}
