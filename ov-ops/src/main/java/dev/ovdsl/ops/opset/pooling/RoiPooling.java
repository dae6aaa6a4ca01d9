package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.Map;

/// Pools each region of interest into a grid of fixed size.
///
/// @param data `[batch, channels, height, width]`
/// @param rois `[regions, 5]`: the image's index, then x1, y1, x2, y2; fractions of the image for `bilinear`
/// @param spatialScale turns the coordinates into positions in `data`
@Op(name = "ROIPooling", opset = 2)
public record RoiPooling(
        @In(value = FLOAT, rank = 4) Output data,
        @In(value = FLOAT, rank = 2) Output rois,
        int pooledH,
        int pooledW,
        @Default("1") double spatialScale,
        @Default("max") Method method)
        implements SingleOutputOp {
    /// How a cell gets its value.
    public enum Method {
        MAX,
        BILINEAR
    }

    @Override
    public TensorType infer() {
        Regions.checkScale(spatialScale);
        return Regions.grids(data, Regions.count(rois, 5), pooledH, pooledW);
    }

    @Override
    public void adjustIr(Map<String, String> attributes) {
        // Releases differ in which of the three spellings they read.
        attributes.put("output_size", pooledH + "," + pooledW);
        attributes.put("output_roi", pooledH + "," + pooledW);
    }
}
