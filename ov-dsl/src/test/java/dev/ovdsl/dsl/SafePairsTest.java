package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.dsl.flow.Flow;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.call.Literals;
import dev.ovdsl.ops.pass.Passes;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Neighbouring steps that OpenVINO's own passes merge into something else. Inputs count up from 0. */
class SafePairsTest {
    @Test
    void gatherElementsFromTheStartOfAnAxis() {
        check(counting(4), x -> x.get(":-1").gatherElements(new int[] {-1}, 0), new float[] {2});
        check(counting(2, 3), x -> x.get(":1").gatherElements(new int[][] {{1, 0}}, 1), new float[][] {{1, 0}});
        check(counting(4), x -> x.get(":-1").mul(1).gatherElements(new int[] {-1}, 0), new float[] {2});
    }

    @Test
    void gatherElementsAfterSet() {
        check(counting(4), x -> x.set("::-2", 7).gatherElements(new int[] {-1}, 0), new float[] {7});
    }

    @Test
    void aNewAxisThatIsRepeatedByGather() {
        check(counting(1, 2), x -> x.unsqueeze(1).gather(new int[] {0, 0}, 1), new float[][][] {{{0, 1}, {0, 1}}});
    }

    @Test
    void aReductionBehindANewAxisCountedFromTheEnd() {
        check(counting(2, 3), x -> x.unsqueeze(-2).sum(-1), new float[][] {{3}, {12}});
        check(counting(2, 3), x -> x.unsqueeze(-3).sum(-1), new float[][] {{3, 12}});
        check(counting(2, 1, 2), x -> x.unsqueeze(-3).keepDims().sum(-1).sum(-2), new float[][][] {{{1}}, {{5}}});
    }

    @Test
    void aNewAxisBehindOneThatIsReducedAndKept() {
        check(counting(2, 2), x -> x.unsqueeze(-1).keepDims().sum(0), new float[][][] {{{2}, {4}}});
        check(counting(2, 2), x -> x.reshape(2, 2, 1).keepDims().mean(0), new float[][][] {{{1}, {2}}});
    }

    @Test
    void aConstantVectorAfterAReduction() {
        NdArray cube = counting(2, 2, 2);
        check(cube, x -> x.sum(-1).mul(new float[] {1, 10}), new float[][] {{1, 50}, {9, 130}});
        check(cube, x -> x.mean(-1).floor().add(new float[] {0, 10}), new float[][] {{0, 12}, {4, 16}});
        check(
                counting(1, 2, 2),
                x -> x.sum(-1).add(99).mul(x.sum(-1).add(99).sigmoid()).mul(new float[] {1, 10}),
                new float[][] {{100, 1040}});
        check(cube, x -> x.keepDims().sum(0).mul(new float[][] {{1}, {10}}), new float[][][] {{{4, 6}, {80, 100}}});
    }

    @Test
    void anAxisOfOneThatMovesAfterAReduction() {
        check(counting(2, 2, 1), x -> x.sum(0).T(), new float[][] {{2, 4}});
        check(counting(2, 2, 1), x -> x.sum(0).unsqueeze(0).get("..., 0"), new float[][] {{2, 4}});
        check(counting(2, 2, 2), x -> x.sum(0).add(1).sub(1).reshape(1, -1), new float[][] {{4, 6, 8, 10}});
    }

    @Test
    void anAxisOfOneThatMovesBeforeAReduction() {
        check(counting(2, 2, 1), x -> x.swapAxes(1, 2).mean(0), new float[][] {{1, 2}});
    }

    @Test
    void aConstantOfOneElementAddsItsAxes() {
        check(counting(1, 2), x -> x.flatten().mul(new float[][] {{3}}), new float[][] {{0, 3}});
        check(counting(2), x -> x.get("-1").sub(new float[] {3}).cumSum(0), new float[] {-2});
    }

    @Test
    void repeatedPartsAreNoUpsampling() {
        check(counting(1, 1, 1, 4), x -> doubled(x, 3, 3), new float[][][][] {{{{0, 1, 0, 1, 2, 3, 2, 3}}}});
        check(counting(1, 1, 1, 2), x -> doubled(x, -1, -1), new float[][][][] {{{{0, 0, 1, 1}}}});
        check(counting(1, 1, 1, 2), x -> doubled(x, 3, 2), new float[][][][] {{{{0}, {0}, {1}, {1}}}});
    }

    @Test
    void aSingleChannelThatIsTiledWithItsRows() {
        Shape batch = Shape.of("?", 1, 2, 2);
        float[] twice = {0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3};
        assertThat(run(batch, counting(1, 1, 2, 2), x -> x.tile(1, 2, 1, 2))).containsExactly(twice);
        assertThat(run(batch, counting(1, 1, 2, 2), x -> x.tile(1, 1, 1, 2).tile(1, 2, 1, 1)))
                .containsExactly(twice);
    }

    @Test
    void threeAxesThatAreTiledByFewerCounts() {
        NdArray x = counting(2, 2, 2, 2);
        NdArray expected = Cpu.run(Cpu.Form.STATIC_INPUTS, all -> all.tile(1, 2, 2, 2), x);
        for (Cpu.Form form : Cpu.Form.values()) {
            assertThat(Cpu.run(form, last -> last.tile(2, 2, 2), x)).isEqualTo(expected);
        }
    }

    @Test
    void threeAxesThatAreTiledBesideASingleChannel() {
        NdArray x = counting(4, 4, 4, 1);
        Shape batch = Shape.of("?", 4, 4, 1);
        assertThat(run(batch, x, some -> some.T().tile(2, 1, 2, 1, 2)))
                .containsExactly(run(x.shape(), x, all -> all.T().unsqueeze(0).tile(2, 1, 2, 1, 2)));
    }

    @Test
    void aPairInABranch() {
        check(
                counting(4),
                x -> Flow.ifElse(
                        x.sum().greater(0), () -> x.get(":-1").gatherElements(new int[] {-1}, 0), () -> x.get(":1")),
                new float[] {2});
    }

    @Test
    void aRunTimeNumberOfGroups() {
        UnaryOperator<Tensor> shuffled =
                x -> x.reshape(1, -1, 2, 1).swapAxes(1, 2).reshape(-1, 2, 1, 2);
        assertThat(run(Shape.of("?", 2, 1, 2), counting(1, 2, 1, 2), shuffled)).containsExactly(0, 2, 1, 3);
    }

    @Test
    void aWindowThatSlidesTwice() {
        check(counting(4), x -> x.get("-1:").append(List.of(9f), 0).get("-1:").append(x, 0), new float[] {9, 0, 1, 2, 3
        });
        check(counting(4), x -> x.get("2:").tile(2).get("1::-1").append(x, 0), new float[] {3, 2, 0, 1, 2, 3});
    }

    @ParameterizedTest
    @ValueSource(strings = {"..9", "2..6"})
    void aRangeCountedFromBothEndsOfABoundedAxis(String size) {
        assertThat(run(Shape.of(size), counting(4), x -> x.get("-2:3").append(x.get("2:-3:-1"), 0)))
                .containsExactly(2, 2);
    }

    @Test
    void aRunTimeStartOnAnAxisWithBothBounds() {
        UnaryOperator<Tensor> tail =
                x -> x.get(Index.all(), Index.from(x.size(1).sub(2))).set(":1", 7);
        assertThat(run(Shape.of("1..9", "1..9"), counting(2, 4), tail)).containsExactly(7, 7, 6, 7);
    }

    @Test
    void aRotationByOneFactorForEachRow() {
        float[][] factors = {{1}, {2}};
        check(counting(1, 2, 2), x -> x.mul(factors).add(turned(x, "1:", ":1").mul(factors)), new float[][][] {
            {{-1, 1}, {-2, 10}}
        });
    }

    @Test
    void aRotationThatStretchesItsInput() {
        float[][][][] table = {{{{1, 2}}}, {{{3, 4}}}};
        check(counting(1, 1, 1, 2), x -> x.mul(table).add(turned(x, "1:", ":1").mul(table)), new float[][][][] {
            {{{-1, 2}}}, {{{-3, 4}}}
        });
    }

    @Test
    void aRotationOfOtherParts() {
        float[] table = {1, 2, 3, 4};
        NdArray row = counting(1, 1, 4);
        check(row, x -> x.mul(table).add(turned(x, "1:", ":1").mul(table)), new float[][][] {{{-1, -2, -3, 12}}});
        check(row, x -> x.mul(table).add(turned(x, ":2", "2:").mul(table)), new float[][][] {{{0, 0, 12, 24}}});
    }

    @Test
    void aRotationOfIntegersIsExact() {
        int[] table = {1, 2};
        check(
                Literals.toArray(new int[][][] {{{20_000_001, 2}}}, I32),
                x -> x.mul(table).add(turned(x, "1:", ":1").mul(table)),
                new int[][][] {{{19_999_999, 40_000_006}}});
    }

    @Test
    void whatIsKeptApartMayBeEmpty() {
        NdArray none = Cpu.run(Cpu.Form.DYNAMIC_INPUTS, x -> x.unsqueeze(-2).sum(-1), counting(0, 3));
        assertThat(none.shape()).isEqualTo(Shape.of(0, 1));
    }

    @Test
    void soundPairsStayAsTheyAre() {
        var g = new Graph("sound");
        Tensor x = g.input("x", F32, Shape.of("?", 2, 3, 4));
        float[] table = {1, 2, 3, 4};
        g.output("rotated", x.mul(table).add(turned(x, "2:", ":2").mul(table)));
        g.output("picked", x.get("1:").gatherElements(Tensor.zeros(I32, 1, 2, 3, 4), 0));
        g.output("pooled", x.unsqueeze(-1).sum(1));
        g.output("averaged", x.T().mean(0).unsqueeze(0));
        Model model = g.build();
        assertThat(Passes.forCpu(model)).isSameAs(model);
    }

    private static Tensor doubled(Tensor x, int cut, int joined) {
        List<Tensor> parts = x.split(2, cut);
        return Tensor.concat(List.of(parts.get(0), parts.get(0), parts.get(1), parts.get(1)), joined);
    }

    private static Tensor turned(Tensor x, String negated, String kept) {
        return x.get("..., " + negated).neg().append(x.get("..., " + kept), -1);
    }

    private static NdArray counting(long... sizes) {
        long[] values =
                LongStream.range(0, Shape.ofSizes(sizes).elements().value()).toArray();
        return NdArray.of(values, sizes).cast(F32);
    }

    private static float[] run(Shape declared, NdArray x, UnaryOperator<Tensor> program) {
        try (var compiled = Cpu.CORE.compile(model(declared, x, program), "CPU")) {
            return compiled.run(Map.of("x", x)).get("y").toFloatArray();
        }
    }

    /** Also checks that a second rewrite would change nothing. */
    private static Model model(Shape declared, NdArray x, UnaryOperator<Tensor> program) {
        var g = new Graph("pairs");
        Model model =
                g.output("y", program.apply(g.input("x", x.type(), declared))).build();
        Model safe = Passes.forCpu(model);
        assertThat(Passes.forCpu(safe)).isSameAs(safe);
        return model;
    }

    private static void check(NdArray x, UnaryOperator<Tensor> program, Object expected) {
        for (Cpu.Form form : Cpu.Form.values()) {
            assertThat(Cpu.run(form, program, x)).as("%s", form).isEqualTo(Literals.toArray(expected, x.type()));
        }
        model(x.shape(), x, program);
        model(Shape.ofRank(x.rank()), x, program);
    }
}
