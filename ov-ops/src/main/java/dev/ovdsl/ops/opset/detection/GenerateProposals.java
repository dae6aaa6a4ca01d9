package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import dev.ovdsl.ops.opset.IndexChecks;
import java.util.List;

/// Moves anchors by their deltas, clips them to the image and suppresses overlaps. It gives the boxes of all images,
/// their scores, and how many belong to each image.
///
/// @param imInfo `[batch, 3 or 4]`: each image's height, width, and one scale or two
/// @param anchors `[height, width, anchors, 4]`
/// @param deltas `[batch, 4 * anchors, height, width]`
/// @param scores `[batch, anchors, height, width]`
/// @param normalized false if coordinates are whole pixels, so that a box includes its far edge
/// @param nmsEta must be 1: OpenVINO does not adapt the threshold
@Op(
        opset = 9,
        outputs = {"rois", "scores", "counts"})
public record GenerateProposals(
        @In(value = FLOAT, rank = 2) Output imInfo,
        @In(value = FLOAT, rank = 4) Output anchors,
        @In(value = FLOAT, rank = 4) Output deltas,
        @In(value = FLOAT, rank = 4) Output scores,
        ProposalLimits limits,
        @Default("true") boolean normalized,
        @Default("1") double nmsEta,
        @Default("i64") ElementType roiNumType)
        implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        require(nmsEta == 1, "nms_eta must be 1, not %s", nmsEta);
        Regions.checkImageInfo("im_info", imInfo);
        var sizes = new AxisSizes()
                .match("im_info", imInfo, "batch", "3 or 4")
                .match("anchors", anchors, "height", "width", "anchors", 4)
                .match("scores", scores, "batch", "anchors", "height", "width");
        sizes.let("4 * anchors", sizes.get("anchors").times(4))
                .match("deltas", deltas, "batch", "4 * anchors", "height", "width");
        Dim rows = Candidates.upTo(sizes.get("batch").times(limits.perImage()));
        return List.of(
                imInfo.tensorType().with(Shape.of(rows, 4)),
                imInfo.tensorType().with(Shape.of(rows)),
                new TensorType(IndexChecks.type(roiNumType, "roi_num_type"), sizes.shape("batch")));
    }
}
