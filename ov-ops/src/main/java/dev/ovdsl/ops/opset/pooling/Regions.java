package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.Spatial;

/// Rules for pooling regions of interest: boxes on a batch of images, one a row.
final class Regions {
    private Regions() {}

    /// The number of regions, each a row of `width` numbers.
    static Dim count(Output rois, int width) {
        Dim given = rois.shape().dim(1);
        require(given.canBe(width), "each row of rois must hold %d numbers, not %s", width, given);
        return rois.shape().dim(0);
    }

    /// The number of regions, where `batchIndices` says which image of `data` each lies on.
    static Dim count(Output rois, int width, Output batchIndices, Output data) {
        long[] indices = batchIndices.longs();
        Dim images = data.shape().dim(0);
        if (indices != null) {
            for (long index : indices) {
                require(
                        index >= 0 && index < images.max(),
                        "batch index %d is out of range for %s images",
                        index,
                        images);
            }
        }
        Dim rows = count(rois, width);
        Dim given = batchIndices.shape().dim(0);
        return orFail(rows.merge(given), "there are %s rois but %s batch_indices", rows, given);
    }

    /// The type of a result with a grid of `height` by `width` cells for each region and channel.
    static TensorType grids(Output data, Dim regions, long height, long width) {
        Dim rows = Spatial.positive(height, "pooled_h");
        Dim columns = Spatial.positive(width, "pooled_w");
        return data.tensorType().with(Shape.of(regions, data.shape().dim(1), rows, columns));
    }

    /// The type of a result with `channels` square grids for each region.
    static TensorType squares(Output data, Dim regions, long channels, long side) {
        Dim cells = Spatial.positive(side, "group_size");
        return data.tensorType().with(Shape.of(regions, Spatial.positive(channels, "output_dim"), cells, cells));
    }

    /// The number of bins in a grid of `x` by `y`.
    static Dim bins(long x, long y) {
        return Spatial.positive(x, "spatial_bins_x").times(Spatial.positive(y, "spatial_bins_y"));
    }

    static void checkScale(double spatialScale) {
        require(spatialScale > 0, "spatial_scale must be positive, not %s", spatialScale);
    }
}
