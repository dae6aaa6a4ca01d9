package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// Lays boxes of given widths and heights over a grid. The result is f32 `[2, 4 * priors]`: their corners as fractions
/// of the image, then their variances.
///
/// @param outputSize the grid's height and width
/// @param imageSize the image's height and width
/// @param width the width of each box, in pixels
/// @param height the height of each box, in pixels
/// @param clip whether boxes are cut off at the image's edge
/// @param step the pixels from one cell to the next, where `step_w` or `step_h` is 0; 0 to work it out from the image
/// @param offset where in its cell a box's centre lies
/// @param variance one number, or one for each coordinate
@Op(opset = 1)
public record PriorBoxClustered(
        @In(value = INDEX, rank = 1) Output outputSize,
        @In(value = INDEX, rank = 1) Output imageSize,
        @Default("") List<Double> width,
        @Default("") List<Double> height,
        @Default("true") boolean clip,
        @Default("0") double step,
        @Default("0") double stepW,
        @Default("0") double stepH,
        @Default("0.5") double offset,
        @Default("") List<Double> variance)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        require(width.size() == height.size(), "there are %d widths but %d heights", width.size(), height.size());
        return Regions.priors(outputSize, imageSize, width.size(), variance);
    }
}
