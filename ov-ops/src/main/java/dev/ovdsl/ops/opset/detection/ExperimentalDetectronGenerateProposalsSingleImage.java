package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import java.util.List;

/// Moves the anchors of one image by their deltas, clips them and suppresses overlaps. It gives `post_nms_count` boxes
/// and their scores, padded with zeros.
///
/// @param imInfo the image's height, width and scale
/// @param anchors `[height * width * anchors, 4]`
/// @param deltas `[4 * anchors, height, width]`
/// @param scores `[anchors, height, width]`
@Op(
        opset = 6,
        outputs = {"rois", "scores"})
public record ExperimentalDetectronGenerateProposalsSingleImage(
        @In(value = FLOAT, rank = 1) Output imInfo,
        @In(value = FLOAT, rank = 2) Output anchors,
        @In(value = FLOAT, rank = 3) Output deltas,
        @In(value = FLOAT, rank = 3) Output scores,
        ProposalLimits limits)
        implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        var sizes = new AxisSizes().match("im_info", imInfo, 3).match("scores", scores, "anchors", "height", "width");
        sizes.let("4 * anchors", sizes.get("anchors").times(4))
                .match("deltas", deltas, "4 * anchors", "height", "width")
                .let(
                        "height * width * anchors",
                        sizes.shape("height", "width", "anchors").elements())
                .match("anchors", anchors, "height * width * anchors", 4);
        Dim rows = limits.perImage();
        return List.of(
                imInfo.tensorType().with(Shape.of(rows, 4)), imInfo.tensorType().with(Shape.of(rows)));
    }
}
