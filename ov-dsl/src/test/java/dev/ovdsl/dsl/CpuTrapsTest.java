package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I16;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.U8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.convolution.ConvolutionOps;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.pass.Passes;
import dev.ovdsl.runtime.DeviceException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that the CPU plugin gets wrong, or dies of, as they are written. */
class CpuTrapsTest {
    private final Graph g = new Graph("trap");
    private final Map<String, NdArray> inputs = new HashMap<>();

    @Test
    void anEmptyConstantBesideRunTimeSizes() {
        NdArray none = NdArray.allocate(I16, 1, 0, 2);
        assertThat(value(g.constant(none).pow(input(none, "?", "?", "?")))).isEqualTo(none);
    }

    @Test
    void anIntegerProductWithNoColumns() {
        Tensor a = input(NdArray.allocate(BOOLEAN, 2, 4, 1), 2, "?", 1);
        assertThat(value(a.matmul(input(NdArray.allocate(BOOLEAN, 1, 0), 1, 0))).shape())
                .isEqualTo(Shape.of(2, 4, 0));
    }

    @Test
    void aScalarDoesNotStretchAStaticZero() {
        Tensor x = input(NdArray.allocate(F32, 3), "?");
        Tensor scalar = input(NdArray.scalar(F32, 1));
        assertThat(value(x.broadcastTo(0, x.sizes()).rsub(scalar)).shape()).isEqualTo(Shape.of(0, 3));
    }

    @Test
    void twoRunTimeSizesBroadcastBesideAStaticZero() {
        Tensor none = input(NdArray.allocate(F32, 0, 1), 0, "?").cosh();
        assertThat(value(none.rsub(input(NdArray.allocate(F32, 1, 2), 1, "?"))).shape())
                .isEqualTo(Shape.of(0, 2));
    }

    @Test
    void anEmptyTensorIsReshaped() {
        Tensor x = input(NdArray.allocate(I32, 0, 2, 19), 0, "?", 19);
        assertThat(value(x.reshape(x.sizes().get("::-1")).cosh()).shape()).isEqualTo(Shape.of(19, 2, 0));
    }

    @Test
    void anEmptyValueKeepsItsNameAndItsNamedSizes() {
        Tensor x = input(NdArray.allocate(F32, 3, 0), "n", 0);
        Model model = g.output("y", x.exp().T().named("turned")).build();
        assertThat(model.nodes()).noneMatch(node -> node.type().name().equals("Exp"));
        assertThat(model.nodes()).anyMatch(node -> "turned".equals(node.name()));
        assertThat(model.outputs().getFirst().shape()).isEqualTo(Shape.of(0, "n"));
        assertThat(Passes.simplify(model).outputs().getFirst().shape()).isEqualTo(Shape.of(0, "n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"..8", "n=..8", "1..8"})
    void aSliceOfABoundedAxisHasItsOwnSize(String size) {
        Tensor x = input(NdArray.of(new float[] {1, 2, 3, 4}, 4), size);
        Tensor part = x.get(Index.to(input(NdArray.scalar(I32, 3))));
        assertThat(part.shape()).isEqualTo(Shape.of("..8"));
        Tensor both = Tensor.ones(F32, x.sizes()).append(Tensor.zeros(F32, part.sizes()), 0);
        assertThat(value(both).toFloatArray()).containsExactly(1, 1, 1, 1, 0, 0, 0);
    }

    @Test
    void aChainThatNeedsMoreRegistersThanThereAre() {
        Tensor x = input(NdArray.of(new float[] {10, 11, 12, 13, 14, 15, 16, 17}, 2, 4), 2, 4);
        Tensor rest = x.mod(input(NdArray.scalar(F32, 7))).mod(input(NdArray.scalar(F32, 4)));
        assertThat(value(rest).toFloatArray()).containsExactly(3, 0, 1, 2, 0, 1, 2, 3);
    }

    @Test
    void aFusedProductOverNothingAtRunTimeIsZeros() {
        Tensor a = input(NdArray.allocate(F32, 4, 0), "?", "?");
        Tensor product = a.matmul(input(NdArray.allocate(F32, 0, 4), "?", "?"));
        assertThat(value(product.geluTanh())).isEqualTo(NdArray.allocate(F32, 4, 4));
    }

    @ParameterizedTest
    @EnumSource
    void aGatherWithABatchOfOne(Cpu.Form form) {
        NdArray picked = Cpu.run(
                form,
                (data, at) -> Tensor.of(IndexingOps.gather(data, at, 1, options -> options.batchDims(1))),
                NdArray.of(new float[] {5, 6, 7, 8}, 1, 4),
                NdArray.of(new int[] {3, 0, 1}, 1, 3));
        assertThat(picked).isEqualTo(NdArray.of(new float[] {8, 5, 6}, 1, 3));
    }

    @ParameterizedTest
    @EnumSource
    void oneShiftRollsSeveralAxes(Cpu.Form form) {
        NdArray x = NdArray.of(new float[] {1, 2, 3, 4, 5, 6}, 2, 3);
        assertThat(Cpu.run(form, t -> Tensor.of(ShapeOps.roll(t, 1, List.of(0, 1))), x))
                .isEqualTo(NdArray.of(new float[] {6, 4, 5, 3, 1, 2}, 2, 3));
    }

    @ParameterizedTest
    @EnumSource
    void statisticsOfLargeIntegers(Cpu.Form form) {
        long big = 812_345_679;
        long[] equal = new long[41];
        Arrays.fill(equal, big);
        assertThat(Cpu.run(form, t -> Tensor.stack(List.of(t.mean(), t.variance(), t.std()), 0), NdArray.of(equal))
                        .toFloatArray())
                .containsExactly((float) big, 0, 0);
        int low = Integer.MIN_VALUE;
        int high = Integer.MAX_VALUE;
        NdArray rows = NdArray.of(new int[] {high, high - 2, low, low + 4, -1, 0, low, high}, 4, 2);
        assertThat(Cpu.run(form, t -> t.variance(1), rows).toFloatArray()).containsExactly(1, 4, 0.25f, 0x1p62f);
        assertThat(Cpu.run(form, t -> t.mean(1), rows).toFloatArray()).startsWith(high, low, -0.5f);
    }

    @ParameterizedTest
    @EnumSource(names = {"F32", "I32"})
    void settingARunTimePositionOutOfRangeIsAnError(ElementType type) {
        Tensor x = input(NdArray.allocate(type, 3), 3);
        Tensor written = x.set(List.of(Index.at(input(NdArray.scalar(I32, -1)))), 7);
        assertThat(Cpu.CORE.evaluate(written, inputs).toDoubleArray()).containsExactly(0, 0, 7);
        inputs.put("x1", NdArray.scalar(I32, 3));
        assertThatThrownBy(() -> value(written))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("ScatterUpdate");
    }

    @Test
    void aConditionThatIsItsOwnChoice() {
        Tensor large = input(NdArray.of(new int[] {9, 1}, 2), "?").greater(5);
        NdArray others = NdArray.of(U8, new long[] {7, 8}, 2);
        assertThat(value(large.where(large, others)).toIntArray()).containsExactly(1, 8);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void reversedChannelsDoNotPassThroughAPad(boolean bySplit) {
        Tensor x = input(NdArray.of(new float[] {1, 2, 3}, 1, 3, 1), 1, 3, 1);
        Tensor reversed = bySplit ? Tensor.concat(x.split(3, 1).reversed(), 1) : x.gather(new int[] {2, 1, 0}, 1);
        NdArray weights = NdArray.of(new float[] {1000, 100, 10, 1}, 1, 4, 1);
        Output sum = ConvolutionOps.convolution(reversed.pad(1, 0, 1, 0), weights);
        assertThat(value(sum).toFloatArray()).containsExactly(3210);
    }

    @Test
    void aPermutationBeforeMuchArithmeticCompiles() {
        Tensor x = input(NdArray.of(new float[] {7, 4}, 1, 2), "?", 2);
        assertThat(value(x.gather(new int[] {1, 0}, 1).mod(2.5)).toFloatArray()).containsExactly(1.5f, 2);
    }

    @Test
    void theMeanOfLargeIntegersThatCancel() {
        Tensor x =
                input(NdArray.of(new int[] {-3, 16777217, 3, -16777217, 2_000_000_001, -2_000_000_000, 0, 0}, 8), "?");
        assertThat(value(x.mean()).toFloatArray()).containsExactly(0.125f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"?", "1..", "..9", "3..6"})
    void aSliceFromTheEndUpToAPlaceFromTheStart(String size) {
        Tensor x = input(NdArray.of(new float[] {1, 2, 3, 4}, 4), Dim.parse(size));
        assertThat(value(x.get("1:").exp().log().round().get("-3:2").append(x.get("-3:2"), 0))
                        .toFloatArray())
                .containsExactly(2, 3, 2);
    }

    @Test
    void aScalarBroadcastToNoAxes() {
        Tensor x = input(NdArray.scalar(I64, -4));
        assertThat(Cpu.CORE.evaluate(x.broadcastTo(x.sizes()), inputs).getLong(0))
                .isEqualTo(-4);
    }

    @Test
    void aRunTimeSliceAfterAnOpenOneHasItsOwnSize() {
        Tensor rest = input(NdArray.allocate(F32, 9), "?").get("1:").exp();
        Tensor start = input(NdArray.scalar(I32, 3));
        Tensor part = rest.get(new Index.Range(start, null, 1));
        Tensor both = Tensor.ones(F32, rest.sizes()).append(Tensor.zeros(F32, part.sizes()), 0);
        assertThat(value(both).shape()).isEqualTo(Shape.of(8 + 5));
    }

    @Test
    void anInputTooLargeForItsReshapeIsAnError() {
        Tensor x = input(NdArray.allocate(F32, 5000, 400), "?", "?");
        assertThatThrownBy(() -> value(x.reshape(3, 4).clamp(-1, 0)))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("Reshape");
    }

    @Test
    void aCorrectedSliceKeepsItsStaticSizes() {
        Tensor sums =
                input(NdArray.allocate(F32, 1, 19), "?", 19).get("-1:1, :19:2").sum(0);
        Tensor part = sums.get(new Index.Range(input(NdArray.scalar(I32, -5)), -3, 1));
        assertThat(value(part.pad(0, 0, -1, input(NdArray.scalar(F32, 1)))).shape())
                .isEqualTo(Shape.of(1));
    }

    @Test
    void anOnlyEntryAtARunTimePositionIsStillAConstant() {
        Tensor only = g.constant(new int[][] {{1, 2}}).gather(input(NdArray.scalar(I32, 0)), 0);
        assertThat(value(only.cumSum(0).add(input(NdArray.scalar(I32, 1)))).toIntArray())
                .containsExactly(2, 4);
    }

    @Test
    void anInputTooLargeForItsConcatIsAnError() {
        Tensor fixed = input(NdArray.allocate(F32, 4, 3), 4, 3).exp();
        Tensor open = input(NdArray.allocate(F32, 5000, 400), "?", "?");
        assertThatThrownBy(() -> value(Tensor.stack(List.of(fixed, open), 0)))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("Concat");
    }

    @Test
    void settingAPartFromTooManyIntegersIsAnError() {
        Tensor x = input(NdArray.allocate(I32, 8), 8);
        var part = new Index.Range(input(NdArray.scalar(I32, 6)), null, 1);
        assertThatThrownBy(() -> value(x.set(List.of(part), input(NdArray.allocate(I32, 7), 7))))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("ScatterUpdate");
    }

    @Test
    void aBroadcastThatOnlyAddsAnAxisKeepsIt() {
        Tensor last = input(NdArray.of(new int[] {1, 2}, 2), 2).argMax();
        assertThat(value(last.broadcastTo(1).mul(new long[] {6}))).isEqualTo(NdArray.of(new long[] {6}, 1));
    }

    @Test
    void movingAnAxisOfOnePastAnEmptyOne() {
        Tensor x = input(NdArray.allocate(F32, 1, 2, 0), 1, "?", "?");
        assertThat(value(x.transpose(1, 2, 0)).shape()).isEqualTo(Shape.of(2, 0, 1));
    }

    @Test
    void settingOneElementFromManyIsAnError() {
        Tensor x = input(NdArray.allocate(I32, 3), 3);
        assertThatThrownBy(() -> value(x.set("1:2", input(NdArray.allocate(I32, 1000), "?"))))
                .isInstanceOf(DeviceException.class);
    }

    @Test
    void pickingFromStackedRanks() {
        Tensor x = input(NdArray.of(new float[] {1, 2}, 2), 2);
        assertThat(value(Tensor.stack(List.of(x.argMax(), x.argMin()), 0).get("0"))
                        .getLong(0))
                .isEqualTo(1);
    }

    @Test
    void pickingFromSwappedParts() {
        Tensor x = input(NdArray.of(new float[] {1, 2}, 2), 2);
        assertThat(value(Tensor.concat(x.split(2, 0).reversed(), 0).get("0")).getDouble(0))
                .isEqualTo(2);
    }

    @Test
    void aChoiceThatIsAlwaysTheConstantIsStillOne() {
        Tensor chosen = g.constant(0.5f).variance().or(-1.0).where(g.constant(true), input(NdArray.scalar(U8, 0)));
        assertThat(value(chosen.xor(input(NdArray.scalar(U8, 4)))).toBooleanArray())
                .containsExactly(false);
    }

    @Test
    void aStaticBroadcastBesideAnEmptyBatch() {
        Tensor wide = input(NdArray.allocate(F32, 1, 3, 1), "?", "?", "?").broadcastTo(3, 3, 3);
        Tensor none = input(NdArray.allocate(F32, 0, 3, 3, 1), "?", "?", "?", "?");
        assertThat(value(none.mul(wide)).shape()).isEqualTo(Shape.of(0, 3, 3, 3));
    }

    @Test
    void aConstantJoinedWithNothingIsStillOne() {
        Tensor sums = g.constant(new int[] {1, 2}).cumSum(0).append(input(NdArray.allocate(I32, 0), 0), 0);
        assertThat(value(sums.add(input(NdArray.scalar(I32, 1)))).toIntArray()).containsExactly(2, 4);
    }

    private Tensor input(NdArray value, Object... sizes) {
        String name = "x" + inputs.size();
        inputs.put(name, value);
        return g.input(name, value.type(), Shape.of(sizes));
    }

    private NdArray value(Operand result) {
        try (var compiled = Cpu.CORE.compile(g.output("y", result).build(), "CPU", o -> o.threads(1))) {
            Map<String, NdArray> first = compiled.run(inputs);
            assertThat(compiled.run(inputs)).as("a second call").isEqualTo(first);
            return first.get("y");
        }
    }
}
