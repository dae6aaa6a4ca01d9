package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Lays boxes of given sizes and aspect ratios over a grid. The result is f32 `[2, 4 * priors]`: their corners as
/// fractions of the image, then their variances.
///
/// @param outputSize the grid's height and width
/// @param imageSize the image's height and width
/// @param minSize the sides of the square boxes, in pixels
/// @param maxSize each adds a square whose side is the geometric mean of it and its `min_size`
/// @param density for each `fixed_size`, the boxes along one side of a cell
/// @param variance one number, or one for each coordinate
/// @param clip whether boxes are cut off at the image's edge
/// @param flip whether the inverse of each aspect ratio is used too
/// @param step the pixels from one cell to the next; 0 to work it out from the image
/// @param offset where in its cell a box's centre lies
/// @param scaleAllSizes whether the aspect ratios apply to every `min_size`, not only the first
/// @param minMaxAspectRatiosOrder whether the box of `max_size` comes before those of the aspect ratios
@Op(opset = 8, alsoReads = 1)
public record PriorBox(
        @In(value = INDEX, rank = 1) Output outputSize,
        @In(value = INDEX, rank = 1) Output imageSize,
        @Default("") List<Double> minSize,
        @Default("") List<Double> maxSize,
        @Default("") List<Double> aspectRatio,
        @Default("") List<Double> density,
        @Default("") List<Double> fixedRatio,
        @Default("") List<Double> fixedSize,
        @Default("") List<Double> variance,
        @Default("false") boolean clip,
        @Default("false") boolean flip,
        @Default("0") double step,
        @Default("0.5") double offset,
        @Default("true") boolean scaleAllSizes,
        @Default("true") boolean minMaxAspectRatiosOrder)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return Regions.priors(outputSize, imageSize, priorsPerCell(), variance);
    }

    private long priorsPerCell() {
        long ratios = distinctRatios();
        long count;
        if (!fixedSize.isEmpty()) {
            count = ratios * fixedSize.size();
        } else {
            count = scaleAllSizes ? ratios * minSize.size() + maxSize.size() : ratios + minSize.size() - 1;
        }
        for (double perSide : density) {
            require(perSide >= 1, "each density must be at least 1, not %s", perSide);
            long side = (long) perSide;
            count += (side * side - 1) * (fixedRatio.isEmpty() ? ratios : fixedRatio.size());
        }
        return count;
    }

    /// The square is always among them, and OpenVINO tells ratios apart by six decimals of their f32 values.
    private int distinctRatios() {
        var millionths = new HashSet<>(Set.of(1_000_000L));
        for (double ratio : aspectRatio) {
            require(ratio > 0, "each aspect_ratio must be positive, not %s", ratio);
            millionths.add(Math.round((float) ratio * 1e6));
            if (flip) {
                millionths.add(Math.round(1 / (float) ratio * 1e6));
            }
        }
        return millionths.size();
    }
}
