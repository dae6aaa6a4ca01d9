package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Spatial;
import org.jspecify.annotations.Nullable;

/// Position-sensitive pooling in which each bin of a region of interest is moved by an offset of its own.
///
/// @param data `[batch, outputDim * groupSize * groupSize, height, width]`
/// @param rois `[regions, 5]`: the image's index, then x1, y1, x2, y2
/// @param offsets `[regions, 2 * classes, partSize, partSize]`, as fractions of the region
/// @param outputDim the channels of the result
/// @param spatialScale turns the coordinates into positions in `data`
/// @param groupSize the height and width of the result
/// @param spatialBinsX the samples across a bin
/// @param spatialBinsY the samples down a bin
/// @param transStd the factor for the offsets
/// @param partSize the height and width of `offsets`
@Op(name = "DeformablePSROIPooling", opset = 1)
public record DeformablePsRoiPooling(
        @In(value = FLOAT, rank = 4) Output data,
        @In(value = FLOAT, rank = 2) Output rois,
        @In(value = FLOAT, rank = 4) @Nullable Output offsets,
        int outputDim,
        @Default("1") double spatialScale,
        @Default("1") int groupSize,
        @Default("bilinear_deformable") Mode mode,
        @Default("1") int spatialBinsX,
        @Default("1") int spatialBinsY,
        @Default("1") double transStd,
        @Default("1") int partSize)
        implements SingleOutputOp {
    /// How a bin is sampled.
    public enum Mode {
        BILINEAR_DEFORMABLE
    }

    @Override
    public TensorType infer() {
        Regions.checkScale(spatialScale);
        Regions.bins(spatialBinsX, spatialBinsY);
        Spatial.positive(partSize, "part_size");
        Dim regions = Regions.count(rois, 5);
        if (offsets != null) {
            Dim given = offsets.shape().dim(0);
            regions = orFail(regions.merge(given), "there are %s rois but offsets for %s", regions, given);
        }
        TensorType result = Regions.squares(data, regions, outputDim, groupSize);
        Dim needed = Spatial.after(1, result.shape()).elements();
        Dim channels = data.shape().dim(1);
        require(channels.max() >= needed.min(), "the data has %s channels, but the bins read %s", channels, needed);
        return result;
    }
}
