package dev.ovdsl.dsl;

import static dev.ovdsl.dsl.Cpu.run;
import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I16;
import static dev.ovdsl.ops.ElementType.I32;
import static java.lang.Float.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Cpu.Form;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.Topology;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One test for each kind of difference that the random programs have shown. */
class CpuCorrectionsTest {
    private static final float INF = Float.POSITIVE_INFINITY;

    @ParameterizedTest
    @EnumSource
    void aCastToSixteenBitsRoundsInMidGraph(Form form) {
        var random = new Random(1);
        var values = new float[4000];
        for (int i = 0; i < values.length; i++) {
            // Few digits, so that many values lie halfway between two neighbours.
            values[i] = Math.scalb((float) (random.nextInt() >> random.nextInt(24)), random.nextInt(60) - 55);
        }
        System.arraycopy(new float[] {NaN, INF, -INF, 65519, 65520, 3e38f, 3.4e38f, 2049, 2051}, 0, values, 0, 9);
        NdArray x = NdArray.of(values);
        for (ElementType type : List.of(F16, BF16)) {
            assertThat(run(form, t -> t.reshape(2, -1).T().cast(type).T().cast(F32), x)
                            .toFloatArray())
                    .containsExactly(x.cast(type).toFloatArray(), within(0f));
        }
    }

    @ParameterizedTest
    @EnumSource
    void floatRemaindersAreExact(Form form) {
        var random = new Random(2);
        var a = new float[2000];
        var b = new float[a.length];
        var wanted = new float[a.length];
        for (int i = 0; i < a.length; i++) {
            b[i] = (random.nextBoolean() ? 1 : -1) * Math.scalb(1 + random.nextFloat(), random.nextInt(40) - 20);
            a[i] = b[i] * Math.scalb(random.nextFloat() - 0.5f, random.nextInt(42));
            float rest = a[i] % b[i];
            wanted[i] = rest * b[i] < 0 ? rest + b[i] : rest;
        }
        assertThat(run(form, Tensor::mod, NdArray.of(a), NdArray.of(b)).toFloatArray())
                .containsExactly(wanted, within(0f));
    }

    @ParameterizedTest
    @EnumSource
    void floatQuotientsRoundDownAtTheEndsOfTheRange(Form form) {
        NdArray a = NdArray.of(new float[] {1, INF, -1, 1});
        NdArray b = NdArray.of(new float[] {-3e38f, 2, INF, 0});
        assertThat(run(form, Tensor::floorDiv, a, b).toFloatArray()).containsExactly(-1, NaN, -1, INF);
    }

    @ParameterizedTest
    @EnumSource
    void softmaxSpreadsNaNAlongItsAxis(Form form) {
        NdArray x = NdArray.of(new float[] {1, NaN, INF, 1, -INF, 1}, 3, 2);
        assertThat(run(form, t -> t.softmax(1), x).toFloatArray()).containsExactly(NaN, NaN, NaN, NaN, 0, 1);
        assertThat(run(form, t -> t.logSoftmax(1), x).toFloatArray()).containsExactly(NaN, NaN, NaN, NaN, -INF, 0);
    }

    @ParameterizedTest
    @EnumSource
    void whereChoosesBetweenBooleans(Form form) {
        NdArray a = NdArray.of(new boolean[] {false, false, true});
        NdArray b = NdArray.of(new boolean[] {true, false, false});
        assertThat(run(form, (x, y) -> x.where(x, y), a, b).toBooleanArray()).containsExactly(true, false, true);
    }

    @ParameterizedTest
    @EnumSource
    void whereChoosesBetweenLongsFarApart(Form form) {
        NdArray chosen =
                run(form, x -> x.where(2_000_000_000L, -2_000_000_000L), NdArray.of(new boolean[] {true, false}));
        assertThat(chosen.toLongArray()).containsExactly(2_000_000_000L, -2_000_000_000L);
        long[] lowest = {Integer.MIN_VALUE, 3};
        assertThat(run(form, x -> x.where(x, lowest), NdArray.of(new long[] {127, 0})))
                .isEqualTo(NdArray.of(new long[] {127, 3}));
    }

    @ParameterizedTest
    @EnumSource
    void topKTakesNone(Form form) {
        NdArray x = NdArray.of(new float[] {1, 2, 3, 4, 5, 6}, 3, 2);
        assertThat(run(form, t -> t.topK(0, 1).values(), x).dims()).containsExactly(3, 0);
        assertThat(run(form, (t, k) -> t.topK(k, 1).indices(), x, NdArray.scalar(I32, 0))
                        .dims())
                .containsExactly(3, 0);
    }

    @ParameterizedTest
    @EnumSource
    void aProductOverNothingIsZero(Form form) {
        assertThat(run(form, Tensor::matmul, NdArray.allocate(F32, 2, 0), NdArray.allocate(F32, 0))
                        .toFloatArray())
                .containsExactly(0, 0);
    }

    @ParameterizedTest
    @EnumSource
    void emptyPartsStillAddToTheLength(Form form) {
        NdArray none = NdArray.allocate(I32, 0, 4);
        assertThat(run(form, t -> Tensor.stack(List.of(t.add(none), t), 0), none)
                        .dims())
                .containsExactly(2, 0, 4);
    }

    @ParameterizedTest
    @EnumSource
    void noNegativeNumberHasAnInverseRoot(Form form) {
        assertThat(run(form, Tensor::rsqrt, NdArray.of(new float[] {-INF, -1})).toFloatArray())
                .containsExactly(NaN, NaN);
    }

    @ParameterizedTest
    @EnumSource
    void longConstantsMeetRunTimeValues(Form form) {
        NdArray x = NdArray.of(new long[] {-5, -7});
        long lowest = Integer.MIN_VALUE;
        assertThat(run(form, t -> t.sub(lowest), x).toLongArray()).containsExactly(-5 - lowest, -7 - lowest);
        assertThat(run(form, t -> t.neg().cumSum(0).mod(lowest), x).getLong(1)).isEqualTo(12 + lowest);
        assertThat(run(form, t -> t.neg().mod(lowest), x).toLongArray()).containsExactly(5 + lowest, 7 + lowest);
        assertThat(run(form, t -> Tensor.constant(3L).pow(t.neg()), x).toLongArray())
                .containsExactly(243, 2187);
    }

    @ParameterizedTest
    @EnumSource
    void absHoldsForWhatIsKnownWhileCompiling(Form form) {
        NdArray x = NdArray.of(new float[] {-3, 4});
        assertThat(run(form, t -> t.add(1).abs(), x).toFloatArray()).containsExactly(2, 5);
        assertThat(run(form, t -> t.size(0).div(-2).abs(), x).toFloatArray()).containsExactly(1);
    }

    @ParameterizedTest
    @EnumSource
    void stringsAreCutRepeatedAndRenamed(Form form) {
        String text = "too long to be stored inside a C++ string object";
        NdArray x = NdArray.of(new String[] {text, "b", "c", "d"}, 2, 2);
        assertThat(run(form, t -> t.get(":, :1"), x).toStringArray()).containsExactly(text, "c");
        assertThat(run(form, t -> t.split(2, 0).getFirst().tile(1, 2), x).toStringArray())
                .containsExactly(text, "b", text, "b");
        assertThat(run(form, t -> t.set("1", "e"), x).toStringArray()).containsExactly(text, "b", "e", "e");
        assertThat(run(form, t -> t.copy().named("kept"), x)).isEqualTo(x);
        assertThat(run(form, t -> t, x)).isEqualTo(x);
    }

    @Test
    void padTakesItsValueAnewOnEachCall() {
        var g = new Graph("pad");
        Tensor padded = g.input("x", F32, Shape.of("n")).pad(0, 1, 0, g.input("value", F32, Shape.SCALAR));
        try (var compiled = Cpu.CORE.compile(g.output("y", padded).build(), "CPU")) {
            for (float value : new float[] {7, 8}) {
                var inputs = Map.of("x", NdArray.of(new float[] {NaN}, 1), "value", NdArray.scalar(F32, value));
                assertThat(compiled.run(inputs).get("y").toFloatArray()).containsExactly(value, NaN);
            }
        }
    }

    @Test
    void shortIntegersBesideAnEmptyAxisDoNotKillTheProcess() {
        var g = new Graph("empty");
        Tensor product = g.input("a", I16, Shape.of(0, 2, 2)).matmul(g.input("b", I16, Shape.ofRank(2)));
        var inputs = Map.of("a", NdArray.allocate(I16, 0, 2, 2), "b", NdArray.allocate(I16, 2, 19));
        assertThat(Cpu.CORE.evaluate(product, inputs).dims()).startsWith(0, 2);
    }

    @Test
    void commonFloatCallsStayLean() {
        Tensor x = new Graph("lean").input("x", F32, Shape.of("n", 2));
        Tensor w = Tensor.randomNormal(0, 2, 2);
        for (Tensor result : List.of(x.add(w), x.mul(w), x.matmul(w))) {
            assertThat(result.output().node().inputs()).containsExactly(x.output(), w.output());
        }
        assertThat(Topology.sort(List.of(x.relu().output().node()))).hasSize(3);
    }
}
