package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import java.util.List;

/// Pools each region from the level of a feature pyramid that suits its size. It gives
/// `[rois, channels, output_size, output_size]` and the regions.
///
/// @param rois `[rois, 4]`
/// @param features the levels, finest first, each `[1, channels, height, width]`
/// @param samplingRatio the samples along each side of a bin; 0 to adapt them to the region
/// @param pyramidScales how many times smaller than the image each level is
/// @param aligned whether the regions are moved by half a pixel
@Op(
        name = "ExperimentalDetectronROIFeatureExtractor",
        opset = 6,
        outputs = {"features", "rois"})
public record ExperimentalDetectronRoiFeatureExtractor(
        @In(value = FLOAT, rank = 2) Output rois,
        @In(value = FLOAT, rank = 4) List<Output> features,
        int outputSize,
        @Default("0") int samplingRatio,
        List<Integer> pyramidScales,
        @Default("false") boolean aligned)
        implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        require(samplingRatio >= 0, "sampling_ratio cannot be negative (%d)", samplingRatio);
        require(
                pyramidScales.size() >= features.size(),
                "pyramid_scales must have a number for each of the %d levels, not %s",
                features.size(),
                pyramidScales);
        var sizes = new AxisSizes()
                .let("side", Regions.positive("output_size", outputSize))
                .match("rois", rois, "rois", 4);
        for (int level = 0; level < features.size(); level++) {
            Regions.positive("each of pyramid_scales", pyramidScales.get(level));
            sizes.match(
                    "features[" + level + "]", features.get(level), 1, "channels", "height" + level, "width" + level);
        }
        return List.of(
                rois.tensorType().with(sizes.shape("rois", "channels", "side", "side")),
                rois.tensorType().with(Shape.of(sizes.get("rois"), 4)));
    }
}
