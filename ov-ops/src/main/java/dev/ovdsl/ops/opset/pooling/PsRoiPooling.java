package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Position-sensitive pooling: divides each region of interest into bins, each of which reads channels of its own.
///
/// @param data `[batch, outputDim * bins, height, width]`
/// @param rois `[regions, 5]`: the image's index, then x1, y1, x2, y2; fractions of the image for `bilinear`
/// @param outputDim the channels of the result
/// @param groupSize the height and width of the result, and for `average` the bins along each side
/// @param spatialScale turns the coordinates into positions in `data`
/// @param spatialBinsX for `bilinear`, the bins across
/// @param spatialBinsY for `bilinear`, the bins down
@Op(name = "PSROIPooling", opset = 1)
public record PsRoiPooling(
        @In(value = FLOAT, rank = 4) Output data,
        @In(value = FLOAT, rank = 2) Output rois,
        int outputDim,
        @Default("1") int groupSize,
        @Default("1") double spatialScale,
        @Default("1") int spatialBinsX,
        @Default("1") int spatialBinsY,
        @Default("average") Mode mode)
        implements SingleOutputOp {
    /// How a bin gets its value.
    public enum Mode {
        AVERAGE,
        BILINEAR
    }

    @Override
    public TensorType infer() {
        Regions.checkScale(spatialScale);
        TensorType result = Regions.squares(data, Regions.count(rois, 5), outputDim, groupSize);
        Dim bins = mode == Mode.AVERAGE ? Dim.of(groupSize).times(groupSize) : Regions.bins(spatialBinsX, spatialBinsY);
        Dim channels = data.shape().dim(1);
        require(
                channels.canBe(bins.times(outputDim)),
                "the data has %s channels, not output_dim %d for each of %s bins",
                channels,
                outputDim,
                bins);
        return result;
    }
}
