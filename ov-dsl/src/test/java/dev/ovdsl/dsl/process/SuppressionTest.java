package dev.ovdsl.dsl.process;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.U8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.Core;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SuppressionTest {
    private static final int CANDIDATES = 30;
    private static final int CLASSES = 3;
    private static final int LIMIT = 12;

    private record Found(Rectangle2D box, float score, int label) {
        boolean hides(Found other) {
            Rectangle2D both = box.createIntersection(other.box);
            double shared = both.isEmpty() ? 0 : area(both);
            return label == other.label && shared / (area(box) + area(other.box) - shared) > 0.3;
        }

        private static double area(Rectangle2D box) {
            return box.getWidth() * box.getHeight();
        }
    }

    private static Model candidates(Object batch) {
        var g = new Graph("candidates");
        return g.output(
                        "raw",
                        g.input("x", F32, Shape.of(batch, CANDIDATES, 4 + CLASSES))
                                .abs())
                .build();
    }

    private static List<Found> plainSuppression(float[] raw) {
        var kept = new ArrayList<Found>();
        IntStream.range(0, CANDIDATES * CLASSES)
                .mapToObj(i -> {
                    int at = i / CLASSES * (4 + CLASSES);
                    var box = new Rectangle2D.Float(raw[at], raw[at + 1], raw[at + 2], raw[at + 3]);
                    return new Found(box, raw[at + 4 + i % CLASSES], i % CLASSES);
                })
                .filter(found -> found.score > 0.5)
                .sorted(Comparator.comparing(Found::score).reversed())
                .forEachOrdered(found -> {
                    if (kept.size() < LIMIT && kept.stream().noneMatch(better -> better.hides(found))) {
                        kept.add(found);
                    }
                });
        return kept;
    }

    @Test
    void matchesPlainSuppressionForEachImage() {
        for (Object batch : List.of("batch", 3)) {
            Model model = Processing.of(candidates(batch))
                    .suppress(nms -> nms.boxes("raw", raw -> raw.get("..., :4"))
                            .scores("raw", raw -> raw.get("..., 4:"))
                            .format(BoxFormat.XYWH)
                            .iouThreshold(0.3)
                            .scoreThreshold(0.5)
                            .limit(LIMIT))
                    .build();
            assertThat(model.output("boxes").shape()).isEqualTo(Shape.of(batch, LIMIT, 4));
            try (var core = Core.create();
                    var compiled = core.compile(model, "CPU")) {
                var random = new Random(1);
                for (double[] highest : new double[][] {{1, 0.4, 0.53}, {0.4, 0.4, 0.4}, {0.52, 1, 1}}) {
                    double[] values = IntStream.range(0, 3 * CANDIDATES * 7)
                            .mapToDouble(i -> random.nextDouble() * highest[i / CANDIDATES / 7])
                            .toArray();
                    NdArray x = NdArray.of(F32, values, 3, CANDIDATES, 7);
                    Map<String, NdArray> results = compiled.run(Map.of("x", x));
                    for (int image = 0; image < 3; image++) {
                        check(
                                results,
                                image,
                                plainSuppression(x.slice(image, image + 1).toFloatArray()));
                    }
                }
            }
        }
    }

    private static void check(Map<String, NdArray> results, int image, List<Found> expected) {
        assertThat(results.get("count").getLong(image)).isEqualTo(expected.size());
        for (int i = 0; i < LIMIT; i++) {
            Found found = i < expected.size() ? expected.get(i) : new Found(new Rectangle2D.Float(), 0, -1);
            int at = image * LIMIT + i;
            assertThat(results.get("labels").getLong(at)).isEqualTo(found.label);
            assertThat(results.get("scores").getDouble(at)).isEqualTo(found.score);
            double[] corners = {found.box.getMinX(), found.box.getMinY(), found.box.getMaxX(), found.box.getMaxY()};
            assertThat(results.get("boxes").reshape(-1, 4).slice(at, at + 1).toDoubleArray())
                    .containsExactly(corners, within(1e-6));
        }
    }

    @Test
    void givesBoxesInTheCallersPixelsAtAnySize() {
        var g = new Graph("middle");
        Tensor image = g.input("image", F32, Shape.of(1, 3, 20, 20));
        g.output("where", g.constant(new float[][][] {{{0.5f, 0.5f, 0.2f, 0.8f}}}));
        Model model = Processing.of(
                        g.output("sure", image.max().reshape(1, 1).add(1)).build())
                .input("image", in -> in.type(U8).layout("HWC").letterbox())
                .suppress(nms -> nms.boxes("where")
                        .scores("sure")
                        .format(BoxFormat.CXCYWH)
                        .normalized()
                        .limit(1))
                .build();
        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            assertThat(compiled.run(Map.of("image", NdArray.allocate(U8, 100, 200, 3)))
                            .get("boxes")
                            .toFloatArray())
                    .containsExactly(new float[] {80, 0, 120, 100}, within(1e-3f));
            assertThat(compiled.run(Map.of("image", NdArray.allocate(U8, 10, 5, 3)))
                            .get("boxes")
                            .toFloatArray())
                    .containsExactly(new float[] {1.5f, 1, 3.5f, 9}, within(1e-3f));
        }
    }

    @Test
    void namesWhatIsWrong() {
        var processing = Processing.of(candidates(1));
        assertThatThrownBy(() -> processing.suppress(nms -> nms.boxes("row"))).hasMessageContaining("it has [raw]");
        assertThatThrownBy(() -> processing.suppress(nms -> nms.boxes("raw")))
                .hasMessageContaining("[batch, candidates, 4]");
        assertThatThrownBy(() -> processing.suppress(nms -> nms.scores("raw"))).hasMessageContaining("boxes(name)");
        assertThatThrownBy(() -> processing.placement("x")).hasMessageContaining("has not been resized");
    }
}
