package dev.ovdsl.dsl.process;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.U8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessingTest {
    private static final Core CORE = Core.create();
    private static final List<PlainImage> IMAGES = List.of(
            PlainImage.noise(50, 38), PlainImage.noise(22, 90), PlainImage.noise(6, 10), PlainImage.noise(16, 16));

    @AfterAll
    static void close() {
        CORE.close();
    }

    /// Takes NCHW and shows it as NHWC.
    private static Model viewer(Object height, Object width) {
        var g = new Graph("viewer");
        return g.output(
                        "seen",
                        g.input("image", F32, Shape.of("batch", 3, height, width))
                                .transpose(0, 2, 3, 1))
                .build();
    }

    private static Model wrap(Model model, Consumer<InputSteps> steps) {
        return Processing.of(model)
                .input("image", in -> steps.accept(in.type(U8).layout("NHWC")))
                .build();
    }

    private static float[] run(Model model, NdArray input) {
        try (var compiled = CORE.compile(model, "CPU")) {
            return compiled.run(Map.of("image", input)).get("seen").toFloatArray();
        }
    }

    private static void check(Model model, UnaryOperator<PlainImage> plain, float tolerance) {
        try (var compiled = CORE.compile(model, "CPU")) {
            for (PlainImage image : IMAGES) {
                PlainImage expected = plain.apply(image);
                NdArray seen = compiled.run(Map.of("image", image.bytes())).get("seen");
                assertThat(seen.dims()).containsExactly(1, expected.height(), expected.width(), 3);
                assertThat(seen.toFloatArray()).containsExactly(expected.pixels(), within(tolerance));
            }
        }
    }

    @Test
    void resizesImagesOfAnySize() {
        for (Filter filter : Filter.values()) {
            check(wrap(viewer(16, 12), in -> in.resize(filter)), image -> image.resize(16, 12, filter), 1);
        }
    }

    @Test
    void resizesTheShortestEdgeAndCropsTheCentre(@TempDir Path dir) {
        Ir.write(viewer(12, 12), dir.resolve("a.xml"));
        Model model = wrap(
                Ir.read(dir.resolve("a.xml")),
                in -> in.resizeShortestEdge(16, Filter.BICUBIC).centerCrop(12, 12));
        Ir.write(model, dir.resolve("b.xml"));
        check(
                Ir.read(dir.resolve("b.xml")),
                image -> {
                    int shortest = Math.min(image.height(), image.width());
                    PlainImage scaled =
                            image.resize(image.height() * 16 / shortest, image.width() * 16 / shortest, Filter.BICUBIC);
                    return scaled.window((scaled.height() - 12) / 2, (scaled.width() - 12) / 2, 12, 12, 0);
                },
                1);
    }

    @Test
    void cropsPadWhatLiesOutside() {
        Model any = viewer("height", "width");
        check(wrap(any, in -> in.crop(2, 7, 8, 9)), image -> image.window(2, 7, 8, 9, 0), 0);
        check(
                wrap(any, in -> in.centerCrop(9, 7)),
                image -> image.window(
                        Math.floorDiv(image.height() - 9, 2), Math.floorDiv(image.width() - 7, 2), 9, 7, 0),
                0);
    }

    @Test
    void letterboxes() {
        UnaryOperator<PlainImage> plain = image -> {
            double scale = Math.min(20.0 / image.height(), 24.0 / image.width());
            PlainImage fitted = image.resize(
                    (int) Math.round(image.height() * scale), (int) Math.round(image.width() * scale), Filter.LINEAR);
            return fitted.window(-(20 - fitted.height()) / 2, -(24 - fitted.width()) / 2, 20, 24, 114);
        };
        check(wrap(viewer(20, 24), InputSteps::letterbox), plain, 1);
        Model fixed = wrap(viewer(20, 24), in -> in.size(50, 38).letterbox());
        assertThat(fixed.input("image").shape()).isEqualTo(Shape.of("batch", 50, 38, 3));
        assertThat(run(fixed, IMAGES.getFirst().bytes()))
                .containsExactly(plain.apply(IMAGES.getFirst()).pixels(), within(1f));
    }

    @Test
    void convertsColoursThenRunsTheStepsInOrder() {
        Model model = wrap(
                viewer("height", "width"),
                in -> in.color(ColorFormat.BGR)
                        .scale(255)
                        .mean(0.1, 0.2, 0.3)
                        .scale(1, 2, 4)
                        .then(x -> x.get(":, ::-1")));
        check(
                model,
                image -> PlainImage.of(
                        image.height(),
                        image.width(),
                        (y, x, c) -> (image.at(image.height() - 1 - y, x, 2 - c) / 255 - 0.1 * (c + 1)) / (1 << c)),
                1e-5f);
    }

    @Test
    void takesOneImageWithoutABatchAxis() {
        PlainImage image = IMAGES.getFirst();
        assertThat(run(
                        wrap(viewer(4, 5), in -> in.layout("HWC").crop(1, 2, 4, 5)),
                        image.bytes().reshape(50, 38, 3)))
                .containsExactly(image.window(1, 2, 4, 5, 0).pixels());
    }

    @Test
    void decodesNv12() {
        var frame = new float[9 * 8];
        Arrays.fill(frame, 0, 48, 120);
        for (int i = 48; i < frame.length; i++) {
            frame[i] = i % 2 == 0 ? 100 : 180;
        }
        double[] rgb = {1.164 * 104 + 1.596 * 52, 1.164 * 104 + 0.391 * 28 - 0.813 * 52, 1.164 * 104 - 2.018 * 28};
        NdArray input = NdArray.of(frame, 1, 9, 8, 1).cast(U8);
        assertThat(run(wrap(viewer(6, 8), in -> in.color(ColorFormat.NV12)), input))
                .containsExactly(PlainImage.of(6, 8, (_, _, c) -> rgb[c]).pixels(), within(1f));
        assertThat(run(
                        wrap(
                                viewer(5, 5),
                                in -> in.color(ColorFormat.NV12)
                                        .modelColor(ColorFormat.BGR)
                                        .resize(Filter.LINEAR)),
                        input))
                .containsExactly(PlainImage.of(5, 5, (_, _, c) -> rgb[2 - c]).pixels(), within(1f));
    }

    @Test
    void processesValuesThatAreNoImages() {
        var g = new Graph("numbers");
        Model model = g.output("y", g.input("x", I64, Shape.of(1, 3)).mul(0.7)).build();
        Model wrapped = Processing.of(model)
                .input("x", in -> in.type(I32).shape(Shape.of(3)).then(x -> x.unsqueeze(0)))
                .output("y", out -> out.layout("NC", "CN").then(y -> y.add(1)).type(U8))
                .build();
        try (var compiled = CORE.compile(wrapped, "CPU")) {
            assertThat(compiled.run(Map.of("x", NdArray.of(new int[] {-9, 1, 999})))
                            .get("y"))
                    .isEqualTo(NdArray.of(U8, new long[] {0, 2, 255}, 3, 1));
        }
    }

    @Test
    void namesWhatIsWrong() {
        refuses(viewer(8, 8), in -> in.mean(1, 2), "mean has 2 values for 3 channels");
        refuses(viewer(8, 8), in -> in.scale(0), "cannot be 0");
        refuses(viewer(8, 8), in -> in.centerCrop(4, 4), "the steps give the shape");
        refuses(viewer(8, 8), in -> in.layout("NHHC"), "is not a layout");
        refuses(viewer(8, 8), in -> in.modelLayout("NC"), "does not fit the shape");
        refuses(viewer(8, 8), in -> in.then(_ -> null), "returned null");
        refuses(viewer(7, 8), in -> in.color(ColorFormat.NV12), "even sizes");
        refuses(viewer(8, 3), in -> in.resize(Filter.LINEAR), "modelLayout");
        refuses(viewer("height", "width"), InputSteps::letterbox, "give the step one");
    }

    private static void refuses(Model model, Consumer<InputSteps> steps, String message) {
        assertThatThrownBy(() -> wrap(model, steps))
                .isInstanceOf(OvException.class)
                .hasMessageStartingWith("Pre-processing \"image\": ")
                .hasMessageContaining(message);
    }
}
