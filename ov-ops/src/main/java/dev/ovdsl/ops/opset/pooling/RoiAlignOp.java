package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;

/// An op that samples regions of interest between the pixels and pools the samples into a grid of fixed size.
public interface RoiAlignOp extends SingleOutputOp {
    /// The images.
    Output data();

    /// The regions, one a row.
    Output rois();

    /// The image that each region lies on.
    Output batchIndices();

    /// The grid and how it is sampled.
    RoiGrid grid();

    /// The type of the result, where a region takes `width` numbers.
    default TensorType aligned(int width) {
        RoiGrid grid = grid();
        Regions.checkScale(grid.spatialScale());
        require(grid.samplingRatio() >= 0, "sampling_ratio cannot be negative (%d)", grid.samplingRatio());
        Dim regions = Regions.count(rois(), width, batchIndices(), data());
        return Regions.grids(data(), regions, grid.pooledH(), grid.pooledW());
    }
}
