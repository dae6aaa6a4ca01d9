package dev.ovdsl.examples;

import static dev.ovdsl.ops.ElementType.U8;

import dev.ovdsl.dsl.process.ColorFormat;
import dev.ovdsl.dsl.process.Processing;
import dev.ovdsl.models.Models;
import dev.ovdsl.models.architectures.Config;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.models.image.ImageProcessor;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/// Names what a photo shows. Resizing and scaling run inside the model. The first run downloads ResNet-50 (100 MB).
public final class ClassifyImage {
    private ClassifyImage() {}

    /// Takes a JPEG or PNG file and, if wanted, another classifier such as `google/vit-base-patch16-224`.
    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            throw new OvException("Give the file of a photo, and then a model's name if you like");
        }
        NdArray pixels = Photos.read(Path.of(args[0]));
        var checkpoint = Checkpoint.open(args.length > 1 ? args[1] : "microsoft/resnet-50");
        Model model = Processing.of(Models.load(checkpoint))
                .input(
                        "pixel_values",
                        in -> ImageProcessor.steps(
                                checkpoint, in.type(U8).layout("HWC").color(ColorFormat.BGR)))
                .output("logits", out -> out.then(logits -> logits.softmax(-1)))
                .build();
        Config labels = Config.read(checkpoint.require("config.json")).at("id2label");

        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            float[] chances = Objects.requireNonNull(
                            compiled.run(Map.of("pixel_values", pixels)).get("logits"))
                    .toFloatArray();
            IntStream.range(0, chances.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> -chances[i]))
                    .limit(5)
                    .forEach(i -> IO.println(String.format(
                            Locale.ROOT, "%5.1f%%  %s", 100 * chances[i], labels.text(i.toString(), "class " + i))));
        }
    }
}
