package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import java.util.List;

/// Faster R-CNN's proposals: makes anchors, moves them by their deltas and suppresses overlaps. It gives
/// `post_nms_topn` rows of (image, x1, y1, x2, y2) for each image, and their scores.
///
/// @param classProbs `[batch, 2 * anchors, height, width]`
/// @param bboxDeltas `[batch, 4 * anchors, height, width]`
/// @param imageShape the image's height, its width, and one scale or two
/// @param baseSize the side of an anchor before scale and ratio
/// @param preNmsTopn the most boxes of an image to consider
/// @param featStride the pixels from one cell to the next
/// @param minSize smaller boxes are dropped
/// @param ratio the anchors' aspect ratios
/// @param scale the anchors' scales
/// @param normalize whether the boxes are divided by the image's size
/// @param framework `tensorflow` for its conventions; empty for Caffe's
@Op(
        opset = 4,
        alsoReads = 1,
        outputs = {"rois", "scores"})
public record Proposal(
        @In(value = FLOAT, rank = 4) Output classProbs,
        @In(value = FLOAT, variable = "D", rank = 4) Output bboxDeltas,
        @In(value = FLOAT, variable = "", rank = 1) Output imageShape,
        int baseSize,
        int preNmsTopn,
        int postNmsTopn,
        double nmsThresh,
        int featStride,
        int minSize,
        List<Double> ratio,
        List<Double> scale,
        @Default("true") boolean clipBeforeNms,
        @Default("false") boolean clipAfterNms,
        @Default("false") boolean normalize,
        @Default("1") double boxSizeScale,
        @Default("1") double boxCoordinateScale,
        @Default("") String framework)
        implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        Regions.checkImageInfo("image_shape", imageShape);
        Regions.positive("pre_nms_topn", preNmsTopn);
        long anchors = (long) ratio.size() * scale.size();
        Dim rows = new AxisSizes()
                .let("2 * ratios * scales", 2 * anchors)
                .let("4 * ratios * scales", 4 * anchors)
                .match("class_probs", classProbs, "batch", "2 * ratios * scales", "height", "width")
                .match("bbox_deltas", bboxDeltas, "batch", "4 * ratios * scales", "height", "width")
                .get("batch")
                .times(Regions.positive("post_nms_topn", postNmsTopn));
        return List.of(
                classProbs.tensorType().with(Shape.of(rows, 5)),
                classProbs.tensorType().with(Shape.of(rows)));
    }
}
