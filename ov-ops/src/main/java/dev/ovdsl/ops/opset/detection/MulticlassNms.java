package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Non-maximum suppression in each class, then a choice of each image's best. It gives a row of
/// (class, score, x1, y1, x2, y2) for each box kept, its index among all images' boxes, and the rows of each image.
///
/// @param boxes `[batch, boxes, 4]`, or `[classes, boxes, 4]` with `roisnum`
/// @param scores `[batch, classes, boxes]`, or `[classes, boxes]` with `roisnum`
/// @param roisnum how many of the boxes belong to each image
/// @param iouThreshold a box is dropped if its intersection over union with a better one is above this
/// @param nmsEta a factor from 0 to 1 that lowers a threshold above 0.5 after each box kept
@Op(
        opset = 9,
        alsoReads = 8,
        outputs = {"detections", "indices", "counts"})
public record MulticlassNms(
        @In(value = FLOAT, rank = 3) Output boxes,
        @In(value = FLOAT, rank = 2, maxRank = 3) Output scores,

        @In(value = I32_OR_I64, variable = "I", rank = 1) @Nullable
        Output roisnum,

        Selection selection,
        @Default("0") double iouThreshold,
        @Default("1") double nmsEta)
        implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        require(nmsEta >= 0 && nmsEta <= 1, "nms_eta must be from 0 to 1, not %s", nmsEta);
        return selection.outputs(
                boxes.type(),
                roisnum == null ? Candidates.of(boxes, scores, 4) : Candidates.perClass(boxes, scores, roisnum));
    }
}
