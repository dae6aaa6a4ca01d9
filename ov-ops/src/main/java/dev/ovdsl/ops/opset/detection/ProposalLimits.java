package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.define.Attributes;

/// Which of the decoded anchors become proposals.
///
/// @param minSize smaller boxes are dropped
/// @param nmsThreshold a box is dropped if its intersection over union with a better one is above this
/// @param preNmsCount the most boxes of an image to consider
/// @param postNmsCount the most boxes of an image to keep
@Attributes
public record ProposalLimits(double minSize, double nmsThreshold, int preNmsCount, int postNmsCount) {
    /// Checks the limits, and gives the most proposals of one image.
    Dim perImage() {
        require(minSize >= 0, "min_size cannot be negative (%s)", minSize);
        require(nmsThreshold >= 0, "nms_threshold cannot be negative (%s)", nmsThreshold);
        Regions.positive("pre_nms_count", preNmsCount);
        return Dim.of(Regions.positive("post_nms_count", postNmsCount));
    }
}
