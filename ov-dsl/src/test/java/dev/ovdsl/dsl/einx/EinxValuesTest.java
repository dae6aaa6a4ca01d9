package dev.ovdsl.dsl.einx;

import static dev.ovdsl.dsl.Cpu.Form.DYNAMIC_INPUTS;
import static dev.ovdsl.dsl.Cpu.Form.STATIC_INPUTS;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.U8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.Cpu;
import dev.ovdsl.dsl.Cpu.Form;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What einx has no answer for, or a wrong one: run-time sizes, empty axes, diagonals and coordinates. */
class EinxValuesTest {
    @Test
    void rearrangesAsALoopOverTheAxesWould() {
        var random = new Random(7);
        for (int round = 0; round < 60; round++) {
            var sizes = new HashMap<String, Integer>();
            List.of("a", "b", "c", "d").forEach(name -> sizes.put(name, 1 + random.nextInt(3)));
            List<String> from = random.ints(4, 0, 4)
                    .mapToObj(i -> "abcd".substring(i, i + 1))
                    .toList();
            var to = new ArrayList<>(sizes.keySet());
            Collections.shuffle(to, random);
            List<List<String>> dims = grouped(from, random);
            String pattern = spell(dims) + " -> " + spell(grouped(to, random));
            long[] shape = dims.stream().mapToLong(dim -> count(dim, sizes)).toArray();
            var given = new HashMap<>(sizes);
            given.remove(from.getFirst());
            NdArray result = Cpu.run(Form.values()[round % 3], x -> Einx.id(pattern, x, given), counting(shape));
            long[] expected = IntStream.range(0, count(to, sizes))
                    .mapToLong(i -> source(i, to, from, sizes))
                    .toArray();
            assertThat(result.toLongArray()).as("%s %s", pattern, sizes).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @EnumSource
    void takesAxesOfSizeZero(Form form) {
        assertThat(Cpu.run(form, x -> Einx.id("b t (h d) -> b h t d", x, Map.of("h", 2)), counting(3, 0, 8))
                        .dims())
                .containsExactly(3, 2, 0, 4);
        assertThat(Cpu.run(form, x -> Einx.id("a b c -> (a b) c", x), counting(2, 3, 0))
                        .dims())
                .containsExactly(6, 0);
        assertThat(Cpu.run(form, x -> Einx.id("a -> a n", x, Map.of("n", 0)), counting(2))
                        .dims())
                .containsExactly(2, 0);
        assertThat(Cpu.run(form, x -> Einx.sum("a [b]", x), counting(2, 0)).toLongArray())
                .containsExactly(0, 0);
        assertThat(Cpu.run(form, x -> Einx.roll("a [b]", x, Map.of("shift", 1)), counting(2, 0))
                        .dims())
                .containsExactly(2, 0);
        assertThat(Cpu.run(form, (x, y) -> Einx.dot("a [i], b [i] -> a b", x, y), counting(2, 0), counting(1, 0))
                        .toLongArray())
                .containsExactly(0, 0);
        assertThat(Cpu.run(form, (x, y) -> Einx.id("a, b -> (a + b)", x, y), counting(0), counting(2))
                        .toLongArray())
                .containsExactly(0, 1);
    }

    @Test
    void takesRunTimeSizes() {
        NdArray result = Cpu.run(
                DYNAMIC_INPUTS,
                (x, y) -> Einx.id("(a b) -> b a n", x, Map.of("a", y.size(0), "n", y.size(1))),
                counting(6),
                counting(3, 2));
        assertThat(result.dims()).containsExactly(2, 3, 2);
        assertThat(result.toLongArray()).containsExactly(0, 0, 2, 2, 4, 4, 1, 1, 3, 3, 5, 5);
    }

    @Test
    void dividesLargeSizesExactly() {
        int size = 3 * 16_777_217;
        NdArray result = Cpu.run(
                DYNAMIC_INPUTS,
                x -> Einx.id("e (a k) -> e k a ()", Tensor.zeros(F32, 0, x), Map.of("k", x.sub(size - 3)))
                        .size(2),
                NdArray.of(new int[] {size}, 1).reshape());
        assertThat(result.getLong(0)).isEqualTo(16_777_217);
    }

    @Test
    void aSizeThatTurnsOutWrongFailsAtRunTime() {
        assertThatThrownBy(() -> Cpu.run(DYNAMIC_INPUTS, x -> Einx.add("a c, c", x, new float[3]), counting(2, 1)))
                .isInstanceOf(OvException.class);
        assertThatThrownBy(() -> Cpu.run(DYNAMIC_INPUTS, x -> Einx.id("a b -> b", x), counting(2, 3)))
                .isInstanceOf(OvException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aNegativeCoordinateCountsFromTheEndOfItsAxis(Form form) {
        var places = NdArray.of(new int[] {1, -1, -2, 0}, 2, 2);
        assertThat(Cpu.run(form, (x, at) -> Einx.getAt("[h w], p [2] -> p", x, at), counting(2, 3), places)
                        .toLongArray())
                .containsExactly(5, 0);
    }

    @Test
    void aCoordinateOutOfRangeTouchesNoOtherElement() {
        var places = NdArray.of(new int[] {0, 4}, 1, 2);
        assertThat(Cpu.run(STATIC_INPUTS, (x, at) -> Einx.getAt("[h w], p [2] -> p", x, at), counting(2, 3), places)
                        .toLongArray())
                .containsExactly(0);
        assertThatThrownBy(() -> Cpu.run(
                        STATIC_INPUTS, (x, at) -> Einx.setAt("[h w], p [2],", x, at, 9), counting(2, 3), places))
                .isInstanceOf(OvException.class);
        var early = NdArray.of(new int[] {-4}, 1);
        assertThatThrownBy(() ->
                        Cpu.run(STATIC_INPUTS, (x, at) -> Einx.setAt("h [w], p,", x, at, 9), counting(2, 3), early))
                .isInstanceOf(OvException.class);
    }

    @ParameterizedTest
    @EnumSource
    void setAtBroadcastsItsUpdates(Form form) {
        NdArray result =
                Cpu.run(form, x -> Einx.setAt("[v] d, n, d", x, new int[] {0, 2}, new float[] {8, 9}), counting(3, 2));
        assertThat(result.toLongArray()).containsExactly(8, 9, 2, 3, 8, 9);
    }

    @Test
    void integerProductsAreExactOnEveryBackend() {
        var x = NdArray.of(new int[] {16_777_217, 2}, 1, 2);
        for (String backend : Backends.names()) {
            NdArray result = Cpu.run(
                    STATIC_INPUTS,
                    t -> Einx.dot("a [i], b [i] -> a b", t, new int[][] {{1, 1}}, Map.of("backend", backend)),
                    x);
            assertThat(result.toLongArray()).containsExactly(16_777_219);
        }
    }

    @Test
    void logAddExpSurvivesInfinities() {
        float inf = Float.POSITIVE_INFINITY;
        var a = NdArray.of(new float[] {-inf, inf, 1000, -inf}, 4);
        var b = NdArray.of(new float[] {-inf, inf, 0, 2}, 4);
        assertThat(Cpu.run(STATIC_INPUTS, (x, y) -> Einx.logAddExp("a, a", x, y), a, b)
                        .toFloatArray())
                .containsExactly(-inf, inf, 1000, 2);
    }

    @Test
    void literalsTakeTheTypeThatTheyMeet() {
        var g = new Graph("types");
        assertThat(Einx.multiply(", a", 0.5, g.input("half", F16, Shape.of(2))).type())
                .isEqualTo(F16);
        assertThat(Einx.divide("a,", g.input("bytes", U8, Shape.of(2)), 1000).type())
                .isEqualTo(F32);
        assertThat(Einx.id("a b -> b a", (Object[]) new float[3][2]).shape()).isEqualTo(Shape.of(2, 3));
    }

    @Test
    void keepDimsLeavesAOneForEachPairOfBrackets() {
        assertThat(Einx.sum("a\t[b c]\r\n[d]", counting(2, 3, 4, 5), Map.of("keepdims", true))
                        .shape())
                .isEqualTo(Shape.of(2, 1, 1));
    }

    @Test
    void solvesNamedSizesAndSystems() {
        assertThat(Einx.solveAxes("b (h d) s...", Shape.of("batch", 384, 2, 3), Map.of("h", 12)))
                .isEqualTo(Map.of("b", Dim.named("batch"), "h", 12L, "d", 32L, "s", List.of(2L, 3L)));
        assertThat(Einx.solveShapes("b t c, (b t)", Shape.of("batch", "tokens", 8), null)
                        .getLast())
                .hasToString("[batch*tokens]");
        assertThat(Einx.solveAxes("(a b) (b c) (a c)", Shape.of(6, 12, 8)))
                .isEqualTo(Map.of("a", 2L, "b", 3L, "c", 4L));
        assertThat(Einx.solveAxes("(a... b)...", Shape.of(4, 6), Map.of("a", List.of(List.of(2), List.of(3)))))
                .containsEntry("b", List.of(2L, 2L));
        assertThat(Einx.matches("(a b) (a + b)", Shape.of(6, 5))).isFalse();
    }

    /** 0, 1, 2, ... as f32. */
    static NdArray counting(long... shape) {
        return NdArray.of(
                        IntStream.range(0, (int) Shape.ofSizes(shape).elements().value())
                                .toArray(),
                        shape)
                .cast(F32);
    }

    private static List<List<String>> grouped(List<String> axes, Random random) {
        var dims = new ArrayList<List<String>>();
        for (int at = 0; at < axes.size(); at += dims.getLast().size()) {
            dims.add(axes.subList(at, Math.min(axes.size(), at + random.nextInt(3))));
        }
        return dims;
    }

    private static String spell(List<List<String>> dims) {
        return dims.stream().map(dim -> "(" + String.join(" ", dim) + ")").collect(joining(" "));
    }

    private static int count(List<String> axes, Map<String, Integer> sizes) {
        return axes.stream().mapToInt(sizes::get).reduce(1, (a, b) -> a * b);
    }

    private static long source(int index, List<String> to, List<String> from, Map<String, Integer> sizes) {
        long source = 0;
        for (String axis : from) {
            int place = index / count(to.subList(to.indexOf(axis) + 1, to.size()), sizes) % sizes.get(axis);
            source = source * sizes.get(axis) + place;
        }
        return source;
    }
}
