package dev.ovdsl.ops.opset.detection;

import dev.ovdsl.ops.IrSpelled;
import dev.ovdsl.ops.define.Attributes;
import dev.ovdsl.ops.define.Default;
import java.util.List;

/// How [DetectionOutput] decodes and chooses its boxes.
///
/// @param backgroundLabelId a class to leave out; -1 for none
/// @param topK the most boxes of a class to consider; -1 for all
/// @param varianceEncodedInTarget true if `box_logits` is scaled already, so that `proposals` has no variances
/// @param keepTopK one number: the most boxes of an image to keep, or -1 for all
/// @param shareLocation whether all classes share one box for each prior
/// @param nmsThreshold a box is dropped if its intersection over union with a better one is above this
/// @param decreaseLabelId whether to suppress and number the classes as MXNet does, not as Caffe does
/// @param normalized whether priors are four numbers from 0 to 1, not a batch index and four in pixels
/// @param inputHeight the image's height, for priors in pixels
/// @param inputWidth the image's width, for priors in pixels
/// @param objectnessScore the threshold for `aux_class_predictions`
@Attributes
public record BoxDecoding(
        @Default("0") int backgroundLabelId,
        @Default("-1") int topK,
        @Default("false") boolean varianceEncodedInTarget,
        List<Integer> keepTopK,
        @Default("caffe.PriorBoxParameter.CORNER") CodeType codeType,
        @Default("true") boolean shareLocation,
        double nmsThreshold,
        @Default("0") double confidenceThreshold,
        @Default("false") boolean clipAfterNms,
        @Default("false") boolean clipBeforeNms,
        @Default("false") boolean decreaseLabelId,
        @Default("false") boolean normalized,
        @Default("1") int inputHeight,
        @Default("1") int inputWidth,
        @Default("0") double objectnessScore) {
    /// What the four logits of a box move.
    public enum CodeType implements IrSpelled {
        /// The prior's corners.
        CORNER,
        /// The prior's centre and size.
        CENTER_SIZE;

        @Override
        public String irName() {
            return "caffe.PriorBoxParameter." + name();
        }
    }
}
