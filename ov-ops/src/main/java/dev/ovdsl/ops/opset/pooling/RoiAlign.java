package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Samples each region of interest by bilinear interpolation, and pools the samples into a grid of fixed size.
///
/// @param data `[batch, channels, height, width]`
/// @param rois `[regions, 4]`: x1, y1, x2, y2
/// @param batchIndices `[regions]`: the image that each region lies on
@Op(name = "ROIAlign", opset = 9, alsoReads = 3)
public record RoiAlign(
        @In(value = FLOAT, rank = 4) Output data,
        @In(value = FLOAT, rank = 2) Output rois,
        @In(value = INDEX, rank = 1) Output batchIndices,
        RoiGrid grid,
        @Default("avg") Mode mode,
        @Default("asymmetric") AlignedMode alignedMode)
        implements RoiAlignOp {
    /// How a cell's samples are pooled.
    public enum Mode {
        AVG,
        MAX
    }

    /// How a coordinate becomes a position in the data.
    public enum AlignedMode {
        /// `x * scale`
        ASYMMETRIC,
        /// `x * scale - 0.5`
        HALF_PIXEL_FOR_NN,
        /// `(x + 0.5) * scale - 0.5`
        HALF_PIXEL
    }

    @Override
    public TensorType infer() {
        return aligned(4);
    }
}
