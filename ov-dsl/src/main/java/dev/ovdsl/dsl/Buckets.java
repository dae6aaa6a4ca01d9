package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.STRING;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.logic.LogicOps;
import dev.ovdsl.ops.opset.string.StringOps;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// Buckets for features, and the plain Java twins of [Tensor#hashBucket], for use when training.
///
/// An integer is scrambled by MurmurHash3's 32-bit finaliser, its sign bit is cleared, and the rest is taken modulo
/// the number of buckets. A string first becomes an integer: the sum, over its UTF-8 bytes, of the scrambled
/// `256 * (position + 1) + byte`.
public final class Buckets {
    private static final int FIRST_FACTOR = 0x85ebca6b;
    private static final int SECOND_FACTOR = 0xc2b2ae35;

    private Buckets() {}

    /// The bucket of an integer.
    public static int hash(int value, int buckets) {
        return (scramble(value) & Integer.MAX_VALUE) % checked(buckets);
    }

    /// The bucket of a string.
    public static int hash(String value, int buckets) {
        byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
        int sum = 0;
        for (int position = 0; position < bytes.length; position++) {
            sum += scramble(256 * (position + 1) + Byte.toUnsignedInt(bytes[position]));
        }
        return hash(sum, buckets);
    }

    static Tensor byHash(Tensor x, int buckets) {
        Problem.require(x.type().isInteger() || x.type() == STRING, "hashBucket needs integers or strings, not %s", x);
        Tensor scrambled = scramble(x.type() == STRING ? sumOfBytes(x) : x.cast(I32));
        return Tensor.of(LogicOps.bitwiseAnd(scrambled, Integer.MAX_VALUE))
                .mod(checked(buckets))
                .cast(I64);
    }

    static Tensor byBoundaries(Tensor x, Object boundaries) {
        Pair pair = Pair.numeric(x, boundaries);
        NdArray known = pair.b().constant();
        for (long i = 1; known != null && i < known.size(); i++) {
            Problem.require(
                    known.getDouble(i - 1) <= known.getDouble(i), "bucketize: the boundaries must ascend: %s", known);
        }
        Tensor buckets = Tensor.of(IndexingOps.bucketize(pair.a(), pair.b(), options -> options.withRightBound(false)));
        return pair.isFloat() ? x.isNaN().where(SizeOperands.ofAxis(pair.b(), 0), buckets) : buckets;
    }

    private static int scramble(int value) {
        int first = (value ^ (value >>> 16)) * FIRST_FACTOR;
        int second = (first ^ (first >>> 13)) * SECOND_FACTOR;
        return second ^ (second >>> 16);
    }

    private static Tensor scramble(Tensor value) {
        return fold(fold(fold(value, 16).mul(FIRST_FACTOR), 13).mul(SECOND_FACTOR), 16);
    }

    /// `value ^ (value >>> bits)`.
    private static Tensor fold(Tensor value, int bits) {
        Output shifted = LogicOps.bitwiseAnd(LogicOps.bitwiseRightShift(value, bits), -1 >>> bits);
        return Tensor.of(LogicOps.bitwiseXor(value, shifted));
    }

    /// All strings' bytes lie in one vector, so each string's sum is a difference of two running sums.
    private static Tensor sumOfBytes(Tensor strings) {
        var unpacked = StringOps.stringTensorUnpack(strings);
        // One more byte and one more string, so that nothing is ever empty.
        Tensor bytes = Tensor.of(unpacked.symbols()).cast(I32).append(List.of(0), 0);
        Tensor begins = Tensor.of(unpacked.begins());
        Tensor ends = Tensor.of(unpacked.ends());
        Tensor places = Tensor.range(bytes.size(0).cast(I32));
        Tensor owners =
                Tensor.of(IndexingOps.bucketize(places, ends.flatten(), options -> options.withRightBound(false)));
        Tensor positions = places.sub(begins.flatten().append(List.of(0), 0).gather(owners, 0));
        Tensor terms = scramble(positions.add(1).mul(256).add(bytes));
        Tensor before = terms.cumSum(0).sub(terms);
        return before.gather(ends, 0).sub(before.gather(begins, 0));
    }

    private static int checked(int buckets) {
        Problem.require(buckets > 0, "hashBucket: the number of buckets must be positive, not %d", buckets);
        return buckets;
    }
}
