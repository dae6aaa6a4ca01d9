package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// Lowers the scores of boxes that overlap better ones, all at once. It gives a row of (class, score, x1, y1, x2, y2)
/// for each box kept, its index among all images' boxes, and the number of rows of each image.
///
/// @param boxes `[batch, boxes, 4]`
/// @param scores `[batch, classes, boxes]`
/// @param postThreshold only boxes whose lowered score is above this are kept
@Op(
        opset = 8,
        outputs = {"detections", "indices", "counts"})
public record MatrixNms(
        @In(value = FLOAT, rank = 3) Output boxes,
        @In(value = FLOAT, rank = 3) Output scores,
        Selection selection,
        @Default("linear") Decay decayFunction,
        @Default("2") double gaussianSigma,
        @Default("0") double postThreshold)
        implements Operation {
    /// How a score falls with the overlap.
    public enum Decay {
        GAUSSIAN,
        LINEAR
    }

    @Override
    public List<TensorType> inferOutputs() {
        return selection.outputs(boxes.type(), Candidates.of(boxes, scores, 4));
    }
}
