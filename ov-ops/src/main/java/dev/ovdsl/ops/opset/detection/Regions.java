package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.AxisSizes;
import dev.ovdsl.ops.opset.Values;
import java.util.List;

/// Rules that the ops on anchors, priors and proposed regions share.
final class Regions {
    private Regions() {}

    static int positive(String name, int count) {
        require(count > 0, "%s must be positive, not %d", name, count);
        return count;
    }

    /// Checks that the last axis holds an image's height, its width, and one scale or two.
    static void checkImageInfo(String name, Output info) {
        Dim numbers = info.shape().dim(-1);
        require(numbers.canBe(3) || numbers.canBe(4), "%s must have 3 or 4 numbers an image, not %s", name, numbers);
    }

    /// The type of the priors of a grid: one row of boxes and one of their variances.
    static TensorType priors(Output outputSize, Output imageSize, long perCell, List<Double> variance) {
        new AxisSizes().match("output_size", outputSize, 2).match("image_size", imageSize, 2);
        require(variance.size() <= 1 || variance.size() == 4, "variance must have 0, 1 or 4 numbers, not %s", variance);
        Dim cells = Values.shape(outputSize, "output_size").elements();
        return new TensorType(ElementType.F32, Shape.of(2, cells.times(perCell).times(4)));
    }
}
