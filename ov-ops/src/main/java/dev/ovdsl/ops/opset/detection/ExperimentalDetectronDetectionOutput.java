package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import java.util.List;

/// The last step of a two-stage detector: refines each region for each class and suppresses overlaps. It gives
/// `max_detections_per_image` boxes with their classes and scores, padded with zeros.
///
/// @param rois `[rois, 4]`
/// @param deltas `[rois, 4 * num_classes]`
/// @param scores `[rois, num_classes]`
/// @param imInfo `[1, 3]`: the image's height, width and scale
/// @param maxDeltaLogWh the bound on the logarithm by which a box's width or height grows
/// @param postNmsCount the most boxes of a class to keep
/// @param deltasWeights the four divisors of a box's deltas
@Op(
        opset = 6,
        outputs = {"boxes", "classes", "scores"})
public record ExperimentalDetectronDetectionOutput(
        @In(value = FLOAT, rank = 2) Output rois,
        @In(value = FLOAT, rank = 2) Output deltas,
        @In(value = FLOAT, rank = 2) Output scores,
        @In(value = FLOAT, rank = 2) Output imInfo,
        double scoreThreshold,
        double nmsThreshold,
        double maxDeltaLogWh,
        int numClasses,
        int postNmsCount,
        int maxDetectionsPerImage,
        @Default("false") boolean classAgnosticBoxRegression,
        List<Double> deltasWeights)
        implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        require(deltasWeights.size() == 4, "deltas_weights must have 4 numbers, not %s", deltasWeights);
        Regions.positive("post_nms_count", postNmsCount);
        new AxisSizes()
                .let("num_classes", Regions.positive("num_classes", numClasses))
                .let("4 * num_classes", 4L * numClasses)
                .match("rois", rois, "rois", 4)
                .match("deltas", deltas, "rois", "4 * num_classes")
                .match("scores", scores, "rois", "num_classes")
                .match("im_info", imInfo, 1, 3);
        int rows = Regions.positive("max_detections_per_image", maxDetectionsPerImage);
        TensorType each = rois.tensorType().with(Shape.of(rows));
        return List.of(each.with(Shape.of(rows, 4)), each.with(ElementType.I32), each);
    }
}
