package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;

/// The `max_rois` likeliest regions, best first, padded with zeros.
///
/// @param rois `[rois, 4]`
/// @param probs the probability of each region
@Op(name = "ExperimentalDetectronTopKROIs", opset = 6)
public record ExperimentalDetectronTopKRois(
        @In(value = FLOAT, rank = 2) Output rois,
        @In(value = FLOAT, rank = 1) Output probs,
        int maxRois) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        require(maxRois >= 0, "max_rois cannot be negative (%d)", maxRois);
        new AxisSizes().match("rois", rois, "rois", 4).match("probs", probs, "rois");
        return rois.tensorType().with(Shape.of(maxRois, 4));
    }
}
