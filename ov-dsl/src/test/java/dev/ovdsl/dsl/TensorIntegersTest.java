package dev.ovdsl.dsl;

import static dev.ovdsl.dsl.Cpu.run;
import static dev.ovdsl.ops.ElementType.I16;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.I8;
import static dev.ovdsl.ops.ElementType.U8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.math.IntMath;
import dev.ovdsl.dsl.Cpu.Form;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Integer results are exact over all of i32, where the bare ops on CPU go through f32. */
class TensorIntegersTest {
    private static final int[] EDGES = {
        0,
        1,
        -1,
        2,
        -2,
        3,
        -5,
        7,
        41,
        1 << 24,
        (1 << 24) + 1,
        -(1 << 24) - 1,
        (1 << 30) + 1,
        Integer.MAX_VALUE - 1,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE + 1,
        Integer.MIN_VALUE
    };
    private static final int PAIRS = EDGES.length * EDGES.length;
    private static final Random RANDOM = new Random(1);
    private static final int[] A = IntStream.range(0, 5000)
            .map(i -> i < PAIRS ? EDGES[i / EDGES.length] : RANDOM.nextInt() >> RANDOM.nextInt(8))
            .toArray();
    private static final int[] B = IntStream.range(0, 5000)
            .map(i -> i < PAIRS
                    ? EDGES[i % EDGES.length]
                    : i % 5 == 0 ? A[i] + 1 : RANDOM.nextInt() >> RANDOM.nextInt(32))
            .map(value -> value == 0 ? 9 : value)
            .toArray();

    @ParameterizedTest
    @EnumSource
    void dividesAsJavaDoes(Form form) {
        check(form, Tensor::floorDiv, Math::floorDiv);
        check(form, Tensor::mod, Math::floorMod);
        check(form, (a, _) -> a.floorDiv(-7), (a, _) -> Math.floorDiv(a, -7));
        check(form, (a, _) -> a.mod(2), (a, _) -> a & 1);
        check(form, (a, b) -> a.cast(I64).mod(b).cast(I32), Math::floorMod);
    }

    @ParameterizedTest
    @EnumSource
    void compares(Form form) {
        check(form, Tensor::equal, (a, b) -> a == b ? 1 : 0);
        check(form, Tensor::notEqual, (a, b) -> a != b ? 1 : 0);
        check(form, Tensor::less, (a, b) -> a < b ? 1 : 0);
        check(form, Tensor::greaterEqual, (a, b) -> a >= b ? 1 : 0);
        check(form, (a, _) -> a.greater(1 << 24), (a, _) -> a > 1 << 24 ? 1 : 0);
        check(form, (a, b) -> a.less(b).where(a, b).add(1), (a, b) -> Math.min(a, b) + 1);
    }

    @ParameterizedTest
    @EnumSource
    void keepsEveryBit(Form form) {
        check(form, (a, _) -> a.relu(), (a, _) -> Math.max(a, 0));
        check(form, (a, _) -> a.mul(a), (a, _) -> a * a);
        check(form, (a, _) -> a.pow(5), (a, _) -> a * a * a * a * a);
        check(form, (a, b) -> a.pow(b.mod(4)), (a, b) -> IntMath.pow(a, b & 3));
        check(form, (a, _) -> a.clamp(-16777217, 16777217), (a, _) -> Math.clamp(a, -16777217, 16777217));
        check(form, (a, _) -> a.cast(I16).cast(I32), (a, _) -> (short) a);
        check(form, (a, b) -> a.cast(U8).add(b.cast(U8)).cast(I32), (a, b) -> (a + b) & 255);
        check(form, (a, b) -> a.cast(I8).mul(b.cast(I8)).neg().abs(), (a, b) -> (byte) Math.abs((byte) -(a * b)));
        check(form, (a, _) -> a.hashBucket(1000), (a, _) -> Buckets.hash(a, 1000));
        assertThat(run(form, x -> x.pad(0, 1, 0, 16777217), NdArray.of(A)).toIntArray())
                .startsWith(16777217, A[0])
                .endsWith(A);
    }

    @ParameterizedTest
    @EnumSource
    void reduces(Form form) {
        NdArray x = NdArray.of(new int[] {16777217, 16777216, 3, -16777219, 5, -16777218}, 2, 3);
        assertThat(run(form, t -> t.sum(1), x).toIntArray()).containsExactly(33554436, -33554432);
        assertThat(run(form, t -> t.sum(), x).toIntArray()).containsExactly(4);
        assertThat(run(form, t -> t.prod(0), x).toIntArray())
                .containsExactly(16777217 * -16777219, 16777216 * 5, 3 * -16777218);
        assertThat(run(form, t -> t.keepDims().max(1), x)).isEqualTo(NdArray.of(new int[] {16777217, 5}, 2, 1));
        assertThat(run(form, t -> t.min(), x).toIntArray()).containsExactly(-16777219);
        assertThat(run(form, t -> t.argMin(1), x).toIntArray()).containsExactly(2, 0);
        assertThat(run(form, t -> t.matmul(List.of(1, -1, 2)), x).toIntArray()).containsExactly(7, -50331660);
        assertThat(run(form, t -> t.greater(0).sum(), x).toIntArray()).containsExactly(4);
        assertThat(run(form, t -> t.sum(1), NdArray.allocate(I32, 2, 0)).toIntArray())
                .containsExactly(0, 0);
        assertThat(run(form, t -> t.prod(0), NdArray.allocate(I32, 0, 2)).toIntArray())
                .containsExactly(1, 1);
    }

    @Test
    void aRunTimeZeroDivisorGivesZeroAndAConstantOneIsRefused() {
        assertThat(run(Form.STATIC_INPUTS, Tensor::floorDiv, NdArray.of(new int[] {5, 6}), NdArray.of(new int[] {0, 4}))
                        .toIntArray())
                .containsExactly(0, 1);
        assertThatThrownBy(() -> Tensor.range(3).mod(0))
                .isInstanceOf(OvException.class)
                .hasMessageContaining("zero");
    }

    @Test
    void stringsHashAsTheirJavaTwin() {
        String[] texts = {"", "shop", "shoq", "hsop", "", "Zürich 東京"};
        assertThat(run(Form.DYNAMIC_INPUTS, x -> x.hashBucket(1 << 20), NdArray.of(texts, 2, 3))
                        .toIntArray())
                .containsExactly(Arrays.stream(texts)
                        .mapToInt(text -> Buckets.hash(text, 1 << 20))
                        .toArray());
    }

    private static void check(Form form, BinaryOperator<Tensor> program, IntBinaryOperator expected) {
        int[] found = run(form, program, NdArray.of(A), NdArray.of(B)).toIntArray();
        for (int i = 0; i < A.length; i++) {
            if (found[i] != expected.applyAsInt(A[i], B[i])) {
                assertThat(found[i]).as("for %d and %d", A[i], B[i]).isEqualTo(expected.applyAsInt(A[i], B[i]));
            }
        }
    }
}
