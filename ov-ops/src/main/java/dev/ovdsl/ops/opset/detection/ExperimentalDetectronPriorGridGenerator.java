package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;

/// Repeats a set of priors at every cell of a feature map, giving `[height, width, priors, 4]`.
///
/// @param priors `[priors, 4]`
/// @param featureMap `[batch, channels, height, width]`; only its shape is used
/// @param image `[batch, channels, height, width]`; only its shape is used
/// @param flatten whether the first three axes of the result are joined
/// @param h the rows of the grid to fill; 0 for all
/// @param w the columns of the grid to fill; 0 for all
/// @param strideX the pixels from one column to the next; 0 to work it out from the image
/// @param strideY the pixels from one row to the next; 0 to work it out from the image
@Op(opset = 6)
public record ExperimentalDetectronPriorGridGenerator(
        @In(value = FLOAT, rank = 2) Output priors,
        @In(value = FLOAT, rank = 4) Output featureMap,
        @In(value = FLOAT, rank = 4) Output image,
        @Default("true") boolean flatten,
        @Default("0") int h,
        @Default("0") int w,
        @Default("0") double strideX,
        @Default("0") double strideY)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape grid = new AxisSizes()
                .match("priors", priors, "priors", 4)
                .match("feature_map", featureMap, "batch", "channels", "height", "width")
                .match("image", image, "batch", "colours", "image height", "image width")
                .shape("height", "width", "priors");
        boolean fits =
                h >= 0 && w >= 0 && h <= grid.dim(0).max() && w <= grid.dim(1).max();
        require(fits, "a grid of %d by %d does not fit the feature map %s", h, w, featureMap.shape());
        return priors.tensorType().with(flatten ? Shape.of(grid.elements(), 4) : Shape.of(grid.dims(), 4));
    }
}
