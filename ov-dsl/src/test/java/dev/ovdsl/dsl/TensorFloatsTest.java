package dev.ovdsl.dsl;

import static dev.ovdsl.dsl.Cpu.run;
import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static java.lang.Float.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Cpu.Form;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Float results follow NumPy, also for NaN, infinities and empty axes. */
class TensorFloatsTest {
    private static final float INF = Float.POSITIVE_INFINITY;
    private static final float[] A = {NaN, 1, NaN, INF, -INF, 0, -2.5f, 41, -41, 0.5f, 7, 47, -0.25f};
    private static final float[] B = {1, NaN, NaN, INF, 1, 3, 2, 41, 41, -3, INF, -47, 0.125f};

    @ParameterizedTest
    @EnumSource
    void keepsNaN(Form form) {
        check(form, Tensor::maximum, Math::max);
        check(form, Tensor::minimum, Math::min);
        check(form, (a, b) -> a.add(b).relu().mul(2), (a, b) -> Math.max(a + b, 0) * 2);
        check(form, (a, _) -> a.clamp(-1, 1), (a, _) -> Math.clamp(a, -1, 1));
        check(form, Tensor::greater, (a, b) -> a > b ? 1 : 0);
        check(form, Tensor::greaterEqual, (a, b) -> a >= b ? 1 : 0);
        check(form, (a, _) -> a.cast(BOOLEAN), (a, _) -> a != 0 ? 1 : 0);
        check(form, (a, _) -> a.fillNaN(9), (a, _) -> Double.isNaN(a) ? 9 : a);
        check(form, (a, _) -> a.isFinite(), (a, _) -> Double.isFinite(a) ? 1 : 0);
        check(form, (a, _) -> a.isInf(), (a, _) -> Double.isInfinite(a) ? 1 : 0);
    }

    @ParameterizedTest
    @EnumSource
    void functions(Form form) {
        Map<UnaryOperator<Tensor>, DoubleUnaryOperator> functions = new LinkedHashMap<>();
        functions.put(Tensor::exp, Math::exp);
        functions.put(Tensor::log, Math::log);
        functions.put(Tensor::sqrt, Math::sqrt);
        functions.put(Tensor::tanh, Math::tanh);
        functions.put(Tensor::cos, Math::cos);
        functions.put(Tensor::round, Math::rint);
        functions.put(Tensor::floor, Math::floor);
        functions.put(Tensor::square, x -> x * x);
        functions.put(Tensor::sigmoid, x -> 1 / (1 + Math.exp(-x)));
        functions.put(x -> x.leakyRelu(0.1), x -> x < 0 ? 0.1 * x : x);
        functions.put(x -> x.rsub(2).rdiv(3), x -> 3 / (2 - x));
        functions.forEach((ours, plain) -> check(form, (a, _) -> ours.apply(a), (a, _) -> plain.applyAsDouble(a)));
    }

    @ParameterizedTest
    @EnumSource
    void dividesDown(Form form) {
        NdArray a = NdArray.of(new float[] {41, -41, 7.5f, -7.5f, 7, 47});
        NdArray b = NdArray.of(new float[] {41, 41, 2, 2, INF, -47});
        assertThat(run(form, Tensor::floorDiv, a, b).toFloatArray()).containsExactly(1, -1, 3, -4, 0, -1);
        assertThat(run(form, Tensor::mod, a, b).toFloatArray())
                .containsExactly(new float[] {0, 0, 1.5f, 0.5f, 7, 0}, within(0f));
    }

    @ParameterizedTest
    @EnumSource
    void reduces(Form form) {
        NdArray x = NdArray.of(new float[] {NaN, 1, 1, NaN, -INF, -INF, 3, 3, 2, INF}, 5, 2);
        assertThat(run(form, t -> t.max(1), x).toFloatArray()).containsExactly(NaN, NaN, -INF, 3, INF);
        assertThat(run(form, t -> t.min(-1), x).toFloatArray()).containsExactly(NaN, NaN, -INF, 3, 2);
        assertThat(run(form, t -> t.argMax(1), x).toIntArray()).containsExactly(0, 1, 0, 0, 1);
        assertThat(run(form, t -> t.argMin(1), x).toIntArray()).containsExactly(0, 1, 0, 0, 0);
        assertThat(run(form, t -> t.flatten().sort(0), x).toFloatArray())
                .containsExactly(-INF, -INF, 1, 1, 2, 3, 3, INF, NaN, NaN);
        assertThat(run(form, t -> t.logSumExp(1), x).toFloatArray())
                .containsExactly(new float[] {NaN, NaN, -INF, 3.693147f, INF}, within(1e-5f));
        assertThat(run(form, t -> t.mean(1), NdArray.allocate(F32, 2, 0)).toFloatArray())
                .containsExactly(NaN, NaN);
    }

    @ParameterizedTest
    @EnumSource
    void statistics(Form form) {
        NdArray x = NdArray.of(new float[] {100, 88, 50, 1, 2, 6}, 2, 3);
        assertThat(run(form, t -> t.logSumExp(1), x).getDouble(0)).isCloseTo(100.00001, within(1e-5));
        assertThat(run(form, t -> t.variance(1), x).getDouble(1)).isCloseTo(14.0 / 3, within(1e-5));
        assertThat(run(form, t -> t.keepDims().std(), x).shape()).isEqualTo(Shape.of(1, 1));
        assertThat(run(form, t -> t.cumSum(0), x).toFloatArray()).endsWith(101, 90, 56);
        assertThat(run(form, t -> t.topK(2, -1).indices(), x).toIntArray()).containsExactly(0, 1, 2, 1);
        assertThat(run(form, t -> t.argMin(), x).toIntArray()).containsExactly(3);
        assertThat(run(form, t -> t.bucketize(List.of(2, 50)), NdArray.of(new float[] {1, 2, 50, NaN}))
                        .toIntArray())
                .containsExactly(0, 1, 2, 2);
    }

    private static void check(Form form, BinaryOperator<Tensor> program, DoubleBinaryOperator plain) {
        double[] found = run(form, program, NdArray.of(A), NdArray.of(B)).toDoubleArray();
        for (int i = 0; i < A.length; i++) {
            double expected = plain.applyAsDouble(A[i], B[i]);
            double tolerance = Double.isFinite(expected) ? 1e-5 * (1 + Math.abs(expected)) : 0;
            assertThat(found[i]).as("for %s and %s", A[i], B[i]).isCloseTo(expected, within(tolerance));
        }
    }
}
