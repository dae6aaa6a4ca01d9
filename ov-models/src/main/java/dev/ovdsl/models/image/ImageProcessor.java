package dev.ovdsl.models.image;

import com.google.common.primitives.Doubles;
import dev.ovdsl.dsl.process.Filter;
import dev.ovdsl.dsl.process.InputSteps;
import dev.ovdsl.models.architectures.Config;
import dev.ovdsl.models.hub.Checkpoint;
import java.util.Map;
import java.util.function.BiConsumer;

/// A checkpoint's `preprocessor_config.json` as steps in front of its model.
///
///     Processing.of(model).input("pixel_values", in -> ImageProcessor.steps(checkpoint, in.type(U8).layout("HWC")))
public final class ImageProcessor {
    /// By Pillow's numbers.
    private static final Map<String, Filter> FILTERS =
            Map.of("0", Filter.NEAREST, "2", Filter.BILINEAR, "3", Filter.BICUBIC);

    private static final Map<String, BiConsumer<Config, InputSteps>> RESIZINGS =
            Map.of("ViT", ImageProcessor::stretch, "ConvNext", ImageProcessor::cropMiddle);
    private static final Map<String, String> USUAL_KINDS = Map.of("vit", "ViT", "resnet", "ConvNext");

    /// From this size on, ConvNeXt's processor stretches and does not crop.
    private static final int LARGE = 384;

    private ImageProcessor() {}

    /// Adds the checkpoint's resizing, cropping and scaling to `steps`, for pixels from 0 to 255.
    public static void steps(Checkpoint checkpoint, InputSteps steps) {
        Config config = Config.read(checkpoint.require("preprocessor_config.json"));
        config.refuse("do_center_crop", "do_pad");
        BiConsumer<Config, InputSteps> resizing =
                config.choice("image_processor_type", kind(checkpoint, config), RESIZINGS);
        if (config.flag("do_resize", true)) {
            resizing.accept(config, steps);
        }
        if (config.flag("do_rescale", true)) {
            steps.scale(1 / config.number("rescale_factor", 1 / 255.0));
        }
        if (config.flag("do_normalize", true)) {
            steps.mean(perChannel(config, "image_mean")).scale(perChannel(config, "image_std"));
        }
    }

    private static String kind(Checkpoint checkpoint, Config config) {
        String name = config.text("image_processor_type", config.text("feature_extractor_type", ""));
        return name.isEmpty()
                ? Config.read(checkpoint.require("config.json")).choose("model_type", "", USUAL_KINDS)
                : name.replaceFirst("(ImageProcessor|FeatureExtractor)(Fast|Pil)?$", "");
    }

    private static void stretch(Config config, InputSteps steps) {
        steps.resize(size(config, "height", 224), size(config, "width", 224), filter(config, 2));
    }

    private static void cropMiddle(Config config, InputSteps steps) {
        int edge = size(config, "shortest_edge", LARGE);
        if (edge >= LARGE) {
            steps.resize(edge, edge, filter(config, 3));
        } else {
            steps.resizeShortestEdge((long) (edge / config.number("crop_pct", 0.875)), filter(config, 3))
                    .centerCrop(edge, edge);
        }
    }

    /// Older checkpoints have one number for `size`.
    private static int size(Config config, String part, int fallback) {
        return config.hasObject("size") ? config.at("size").size(part) : config.size("size", fallback);
    }

    private static Filter filter(Config config, int fallback) {
        return config.choice("resample", Long.toString((long) config.number("resample", fallback)), FILTERS);
    }

    private static double[] perChannel(Config config, String key) {
        return config.has(key) ? Doubles.toArray(config.numbers(key)) : new double[] {0.5};
    }
}
