package dev.ovdsl.ops;

import static dev.ovdsl.ops.ElementType.*;
import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I4;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.ElementType.U4;
import static dev.ovdsl.ops.ElementType.U64;
import static dev.ovdsl.ops.ElementType.U8;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class NdArrayTest {
    @Test
    void ofCopiesAndWrapBorrows() {
        float[] data = {1, 2};
        NdArray copy = NdArray.of(data);
        NdArray view = NdArray.wrap(data);
        data[0] = 9;
        assertThat(copy.toFloatArray()).containsExactly(1, 2);
        assertThat(view.toFloatArray()).containsExactly(9, 2);
    }

    @Test
    void withoutAShapeOneElementIsAScalar() {
        assertThat(NdArray.of(new int[] {7}).dims()).isEmpty();
        assertThat(NdArray.of(new int[] {7}, 1).dims()).containsExactly(1);
        assertThat(NdArray.of(new int[0]).dims()).containsExactly(0);
        assertThat(NdArray.of(new int[6]).reshape(-1, 3).shape()).isEqualTo(Shape.of(2, 3));
    }

    @Test
    void badInputNamesItsCause() {
        refused(() -> NdArray.of(new int[5], 2, 3), "needs 6 values, but there are 5");
        refused(() -> NdArray.of(new int[6]).reshape(-1, 4), "do not fit");
        refused(() -> NdArray.allocate(F32, -1), "negative");
        refused(() -> NdArray.allocate(F32, 1L << 40, 1L << 40), "too many");
        refused(() -> NdArray.wrap(F32, MemorySegment.ofArray(new byte[7]), 2), "need 8 bytes");
        refused(() -> NdArray.of(U8, new long[] {300}), "300 does not fit the type u8");
        refused(() -> NdArray.scalar(I32, 0.5), "0.5 does not fit");
        refused(() -> NdArray.of(new long[] {1L << 40}).toIntArray(), "does not fit");
        refused(() -> NdArray.of(new int[2]).getLong(2), "index 2");
        refused(() -> NdArray.of(new int[2]).slice(1, 3), "1:3");
        refused(() -> NdArray.of(new String[] {"a"}).toFloatArray(), "strings");
        refused(() -> NdArray.of(new String[] {null}), "null");
        refused(() -> NdArray.wrap(STRING, bytes("010000000000000009000000"), 1), "outside");
    }

    @ParameterizedTest
    @CsvSource({
        "U1, 1 0 0 0 0 0 0 1 1, 8180",
        "U2, 1 2 3 0 1, 3901",
        "U3, 1 0 0 0 2 0 0 4, 408001",
        "U6, 1 0 8 32, 108002",
        "I4, -1 2 -8, 2f08",
        "NF4, -1 0 1, 700f",
        "F4E2M1, 0.5 -6, f1",
        "F8E4M3, 448 -1, 7eb8",
        "F8E5M2, 57344 -Infinity, 7bfc",
        "F8E8M0, 1 0.25, 7f7d",
        "BF16, 1 -2, 803f00c0"
    })
    void packsAsOpenVinoDoes(ElementType type, String text, String hex) {
        double[] values =
                Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
        assertThat(NdArray.of(type, values).bytes().toArray(JAVA_BYTE))
                .asHexString()
                .isEqualToIgnoringCase(hex);
        assertThat(NdArray.wrap(type, bytes(hex), values.length).toDoubleArray())
                .containsExactly(values);
    }

    @Test
    void stringsUseTheIrPacking() {
        NdArray strings = NdArray.of(new String[] {"é", ""});
        assertThat(strings).isEqualTo(NdArray.wrap(STRING, bytes("02000000000000000200000002000000c3a9ff"), 2));
        assertThat(strings.slice(0, 1).toStringArray()).containsExactly("é");
        assertThat(NdArray.allocate(STRING, 2).toStringArray()).containsExactly("", "");
    }

    @ParameterizedTest
    @EnumSource(names = "STRING", mode = EnumSource.Mode.EXCLUDE)
    void bulkCastsAgreeWithSingleElements(ElementType from) {
        int count = 2100;
        var noise = new byte[(int) from.byteSize(count)];
        new Random(from.bits()).nextBytes(noise);
        NdArray source = NdArray.wrap(from, MemorySegment.ofArray(noise), count);
        for (ElementType to : new ElementType[] {F16, BF16, F32, F64, I32, I64, U3, F8E4M3, BOOLEAN}) {
            NdArray expected = NdArray.allocate(to, count);
            for (int i = 0; i < count; i++) {
                if (from.isFloat() || (from == U64 && to.isFloat())) {
                    Elements.setDouble(to, expected.bytes(), i, source.getDouble(i));
                } else {
                    Elements.setLong(to, expected.bytes(), i, source.getLong(i));
                }
            }
            assertThat(Arrays.mismatch(source.cast(to).toDoubleArray(), expected.toDoubleArray()))
                    .as("%s to %s", from, to)
                    .isEqualTo(-1);
        }
        assertThat(source.slice(3, 14).toDoubleArray())
                .containsExactly(Arrays.copyOfRange(source.toDoubleArray(), 3, 14));
        assertThat(source.slice(8, 16).toDoubleArray())
                .containsExactly(Arrays.copyOfRange(source.toDoubleArray(), 8, 16));
    }

    @Test
    void roundsOnceToEvenAndTruncatesFractions() {
        assertThat(NdArray.of(new double[] {2049, 2051, 2049 + 1e-9, 65520})
                        .cast(F16)
                        .toDoubleArray())
                .containsExactly(2048, 2052, 2050, Double.POSITIVE_INFINITY);
        assertThat(NdArray.of(new float[] {257, 259, 257.1f}).cast(BF16).toFloatArray())
                .containsExactly(256, 260, 258);
        assertThat(NdArray.of(new float[] {-1.9f, 1.9f}).toLongArray()).containsExactly(-1, 1);
        assertThat(NdArray.of(new float[] {0.5f, 0}).toBooleanArray()).containsExactly(true, false);
        assertThat(NdArray.of(new int[] {300}).cast(U8).getLong(0)).isEqualTo(44);
    }

    @Test
    void wideIntegersKeepEveryDigit() {
        assertThat(NdArray.scalar(I64, Long.MAX_VALUE - 1).getLong(0)).isEqualTo(Long.MAX_VALUE - 1);
        NdArray largest = NdArray.scalar(U64, new BigInteger("18446744073709551615"));
        assertThat(largest).hasToString("18446744073709551615");
        assertThat(largest.getDouble(0)).isEqualTo(0x1p64);
    }

    @Test
    void equalityIsByValueAndIgnoresPadding() {
        NdArray padded = NdArray.wrap(U4, bytes("21f3"), 3);
        assertThat(NdArray.of(U4, new long[] {1, 2, 3}))
                .isEqualTo(padded)
                .hasSameHashCodeAs(padded)
                .isNotEqualTo(NdArray.of(U4, new long[] {1, 2, 4}))
                .isNotEqualTo(padded.reshape(1, 3))
                .isNotEqualTo(padded.cast(I4));
    }

    @Test
    void printsLikeNumPy() {
        assertThat(NdArray.of(new int[] {1, -20, 3, 4}, 2, 2)).hasToString("[[  1 -20]\n [  3   4]]");
        assertThat(NdArray.of(new int[] {1, 2}, 2, 1, 1)).hasToString("[[[1]]\n\n [[2]]]");
        assertThat(NdArray.of(LongStream.range(0, 2000).toArray())).hasToString("[   0    1    2 ... 1997 1998 1999]");
        assertThat(NdArray.scalar(F16, 0.1)).hasToString("0.1");
        assertThat(NdArray.of(new String[] {"a", "b c"})).hasToString("[\"a\" \"b c\"]");
        assertThat(NdArray.allocate(F32, 0, 3)).hasToString("[]");
        assertThat(NdArray.allocate(U1, LongStream.generate(() -> 2).limit(20).toArray())
                        .toString())
                .hasSizeLessThan(50_000);
    }

    private static MemorySegment bytes(String hex) {
        return MemorySegment.ofArray(HexFormat.of().parseHex(hex));
    }

    private static void refused(ThrowingCallable call, String message) {
        assertThatThrownBy(call).isInstanceOf(OvException.class).hasMessageContaining(message);
    }

    @Test
    void joinedArraysActAsOne() throws IOException {
        NdArray top = NdArray.of(new int[] {1, 2}, 1, 2);
        NdArray rest = NdArray.of(new int[] {3, 4, 5, 6}, 2, 2);
        NdArray whole = NdArray.of(new int[] {1, 2, 3, 4, 5, 6}, 3, 2);
        NdArray joined = NdArray.join(List.of(top, rest));
        var written = new ByteArrayOutputStream();
        joined.writeTo(Channels.newChannel(written));

        assertThat(written.toByteArray()).isEqualTo(whole.bytes().toArray(ValueLayout.JAVA_BYTE));
        assertThat(joined).isEqualTo(whole);
        assertThat(joined.slice(0, 2)).isEqualTo(whole.slice(0, 2));
        assertThat(joined.reshape(2, 3).slice(0, 1).toIntArray()).containsExactly(1, 2, 3);
        assertThat(joined.slice(1, 3).bytes()).isEqualTo(rest.bytes());
        assertThat(joined.reshape(-1).parts()).containsExactly(top, rest);
        assertThatThrownBy(() -> NdArray.join(List.of(top, rest.reshape(1, 4))))
                .hasMessageContaining("cannot be joined");
    }
}
