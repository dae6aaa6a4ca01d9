package dev.ovdsl.models.image;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.U8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.process.Processing;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImageProcessorTest {
    @TempDir
    Path dir;

    @Test
    void vitStretchesAndNormalises() throws IOException {
        NdArray seen =
                process("\"size\": {\"height\": 4, \"width\": 6}, \"image_mean\": [0, 0.5, 1], \"image_std\": 0.25");
        assertThat(seen.dims()).containsExactly(1, 3, 4, 6);
        assertThat(new double[] {seen.getDouble(0), seen.getDouble(24), seen.getDouble(48)})
                .containsExactly(new double[] {0, -2, -4}, within(1e-5));
    }

    @Test
    void convNextKeepsTheMiddle() throws IOException {
        NdArray seen = process("""
                "feature_extractor_type": "ConvNextFeatureExtractor", "size": 4, "crop_pct": 0.5, "resample": 0
                """);
        assertThat(seen.dims()).containsExactly(1, 3, 4, 4);
        assertThat(Arrays.stream(seen.toDoubleArray())).allMatch(value -> Math.abs(value - 1) < 1e-5);
    }

    @Test
    void otherProcessorsAreRefusedByName() {
        assertThatThrownBy(() -> process("\"image_processor_type\": \"CLIPImageProcessor\""))
                .hasMessageContaining("CLIP");
        assertThatThrownBy(() -> process("\"resample\": 1")).hasMessageContaining("resample");
    }

    /** What a model sees of a black 16 by 32 image with a white square of 8 in the middle. */
    private NdArray process(String settings) throws IOException {
        Files.writeString(dir.resolve("config.json"), "{\"model_type\": \"vit\"}");
        Files.writeString(dir.resolve("preprocessor_config.json"), "{" + settings + "}");
        var g = new Graph("copy");
        Model copy = g.output("seen", g.input("pixels", F32, Shape.of("batch", 3, "height", "width")))
                .build();
        Model model = Processing.of(copy)
                .input(
                        "pixels",
                        in -> ImageProcessor.steps(
                                Checkpoint.open(dir), in.type(U8).layout("HWC")))
                .build();
        long[] pixels = LongStream.range(0, 16 * 32 * 3)
                .map(i -> i / 96 >= 4 && i / 96 < 12 && i / 3 % 32 >= 12 && i / 3 % 32 < 20 ? 255 : 0)
                .toArray();
        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            return compiled.run(Map.of("pixels", NdArray.of(U8, pixels, 16, 32, 3)))
                    .get("seen");
        }
    }
}
