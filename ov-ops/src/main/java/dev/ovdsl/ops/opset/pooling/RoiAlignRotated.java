package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Samples each rotated box by bilinear interpolation, and averages the samples into a grid of fixed size.
///
/// @param data `[batch, channels, height, width]`
/// @param rois `[regions, 5]`: the centre's x and y, the width, the height, and the angle in radians
/// @param batchIndices `[regions]`: the image that each region lies on
/// @param clockwiseMode whether a positive angle turns clockwise
@Op(name = "ROIAlignRotated", opset = 15)
public record RoiAlignRotated(
        @In(value = FLOAT, rank = 4) Output data,
        @In(value = FLOAT, rank = 2) Output rois,
        @In(value = INDEX, rank = 1) Output batchIndices,
        RoiGrid grid,
        @Default("false") boolean clockwiseMode)
        implements RoiAlignOp {
    @Override
    public TensorType infer() {
        return aligned(5);
    }
}
