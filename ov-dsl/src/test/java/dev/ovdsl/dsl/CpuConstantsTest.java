package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static java.lang.Float.NEGATIVE_INFINITY;
import static java.lang.Float.NaN;
import static java.lang.Float.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Cpu.Form;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.pass.Passes;
import dev.ovdsl.runtime.NodeProfile;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Float constants that OpenVINO's passes would take for others, or regroup. */
class CpuConstantsTest {
    @ParameterizedTest
    @EnumSource
    void notANumberIsNotMinusOne(Form form) {
        assertThat(floats(form, x -> x.mul(NaN).add(x.sin()), 100, 2)).containsExactly(NaN, NaN);
        assertThat(floats(form, x -> x.pow(NaN).mul(x), 100, 2)).containsExactly(NaN, NaN);
        assertThat(floats(form, x -> x.mul(Tensor.constant(-1f).sqrt()).add(x.sin()), 100, 2))
                .containsExactly(NaN, NaN);
    }

    @ParameterizedTest
    @EnumSource
    void aSumOverZeroIsInfinite(Form form) {
        assertThat(floats(form, x -> x.add(1).div(0), -0.5f, -3)).containsExactly(POSITIVE_INFINITY, NEGATIVE_INFINITY);
        assertThat(floats(form, x -> x.add(Tensor.constant(1f).sqrt()).div(0), -0.5f))
                .containsExactly(POSITIVE_INFINITY);
        Tensor deviations = Tensor.constant(new float[] {0, 4}).sqrt();
        assertThat(floats(form, x -> x.sub(1).div(deviations), 3, 3)).containsExactly(POSITIVE_INFINITY, 1);
        assertThat(floats(
                        form,
                        x -> x.unsqueeze(0).matmul(new float[][] {{1}, {-1}}).div(0),
                        3,
                        2))
                .containsExactly(POSITIVE_INFINITY);
        Tensor sorted = Tensor.constant(new float[] {-0.5f, -3}).sort(0);
        assertThat(floats(form, sorted.add(1).div(0)::mul, 1, 1)).containsExactly(NEGATIVE_INFINITY, POSITIVE_INFINITY);
    }

    @ParameterizedTest
    @EnumSource
    void aLargeShiftComesBeforeTheScale(Form form) {
        assertThat(floats(form, x -> x.sub(1e7).div(3), 10_000_001, 10_000_003))
                .containsExactly(new float[] {1 / 3f, 1}, within(1e-6f));
        assertThat(floats(form, x -> x.sub(1e9).add(1), 1e9f)).containsExactly(1);
    }

    @ParameterizedTest
    @EnumSource
    void newConstantsAreNotRoundedToSixteenBits(Form form) {
        NdArray tiny = NdArray.scalar(F16, 1e-6);
        assertThat(Cpu.run(form, x -> x.div(tiny), tiny).getDouble(0)).isEqualTo(1);
        assertThat(Cpu.run(form, x -> x.add(1000).mul(100), NdArray.scalar(F16, -999))
                        .getDouble(0))
                .isEqualTo(100);
    }

    @ParameterizedTest
    @EnumSource
    void aComputedConstantLastsBeyondTheFirstCall(Form form) {
        Tensor sorted = Tensor.constant(new float[] {3, 2}).sort(0);
        assertThat(floats(form, sorted::mul, 10, 10)).containsExactly(20, 30);
        assertThat(floats(form, x -> sorted.exp().log().round().sub(x), 1, 1)).containsExactly(1, 2);
        assertThat(floats(form, x -> sorted.get("0").mul(x.sum()), 1, 2)).containsExactly(6);
        Tensor sums = Tensor.constant(new int[] {1, 2}).cumSum(0);
        assertThat(floats(form, x -> sums.add(x.cast(sums.type())), 1, 1)).containsExactly(2, 4);
    }

    @Test
    void aComputedConstantIsTransposedBeforeAProduct() {
        Tensor sums = Tensor.constant(new int[][][] {{{1}, {2}}, {{10}, {20}}}).cumSum(0);
        assertThat(floats(Form.STATIC_INPUTS, sums.swapAxes(0, 1).matmul(new float[][] {{2}})::add, 0))
                .containsExactly(2, 22, 4, 44);
    }

    @Test
    void ordinaryConstantsStayInSight() {
        var g = new Graph("plain");
        Model model = g.output(
                        "y", g.input("x", F32, Shape.of(3)).sub(127.5).div(58).mul(-1))
                .build();
        assertThat(Passes.forCpu(model)).isSameAs(model);
    }

    @Test
    void aComputedConstantThatIsOrdinaryStillJoinsTheWeights() {
        var g = new Graph("scaled");
        Tensor y = g.input("x", F32, Shape.of(2, 2))
                .matmul(new float[2][2])
                .div(Tensor.constant(64f).sqrt());
        Model safe = Passes.forCpu(g.output("y", y).build());
        assertThat(Passes.forCpu(safe)).isSameAs(safe);
        try (var compiled = Cpu.CORE.compile(safe, "CPU", options -> options.profiling())) {
            assertThat(compiled.profile(Map.of("x", NdArray.allocate(F32, 2, 2))))
                    .extracting(NodeProfile::type)
                    .isSubsetOf("FullyConnected", "MatMul");
        }
    }

    private static float[] floats(Form form, UnaryOperator<Tensor> program, float... x) {
        return Cpu.run(form, program, NdArray.of(x, x.length)).toFloatArray();
    }
}
