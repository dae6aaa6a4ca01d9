package dev.ovdsl.ops.call;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.ElementType.U64;

import com.google.common.primitives.Longs;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.dispatch.Multimethod;
import dev.ovdsl.ops.dispatch.Param;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Copies a literal into an array whose element type loses nothing of it.
final class ExactArrays {
    private static final Multimethod<NdArray> COPY = Multimethod.<NdArray>builder("literal")
            .on(Number.class, number -> NdArray.scalar(F64, number))
            .on(
                    List.of(Param.of("value", Integer.class, Short.class, Byte.class)),
                    given -> NdArray.scalar(I32, given.get("value", Number.class)))
            .on(
                    List.of(Param.of("value", Long.class, AtomicLong.class)),
                    given -> NdArray.scalar(I64, given.get("value", Number.class)))
            .on(BigInteger.class, ExactArrays::big)
            .on(Boolean.class, truth -> NdArray.of(new boolean[] {truth}))
            .on(String.class, text -> NdArray.of(new String[] {text}))
            .on(float[].class, data -> NdArray.of(data, data.length))
            .on(double[].class, data -> NdArray.of(data, data.length))
            .on(long[].class, data -> NdArray.of(data, data.length))
            .on(int[].class, data -> NdArray.of(data, data.length))
            .on(short[].class, data -> NdArray.of(data, data.length))
            .on(byte[].class, data -> NdArray.of(data, data.length))
            .on(boolean[].class, data -> NdArray.of(data, data.length))
            .on(Buffer.class, ExactArrays::remaining)
            .on(Shape.class, shape -> NdArray.of(shape.toLongArray(), shape.rank()))
            .on(NdArray.class, array -> array)
            .on(Object.class, ExactArrays::refuse)
            .build();

    private ExactArrays() {}

    static NdArray of(@Nullable Object literal) {
        return of(literal, 0);
    }

    /// A type that holds the values of both.
    static ElementType wider(ElementType a, ElementType b) {
        if (a == b || a == BOOLEAN || b == BOOLEAN) {
            return a == BOOLEAN ? b : a;
        }
        for (ElementType dominant : List.of(STRING, F64, U64, I64)) {
            if (a == dominant || b == dominant || (dominant == F64 && (a.isFloat() || b.isFloat()))) {
                return dominant;
            }
        }
        return I32;
    }

    private static NdArray of(@Nullable Object literal, int depth) {
        return switch (literal) {
            case null -> throw Problem.of("a literal cannot be or hold null");
            case Object[] none
            when none.length == 0 && none.getClass().componentType().isArray() -> {
                // Only its class tells the type and the rank of an array with no rows.
                NdArray row =
                        of(Array.newInstance(none.getClass().componentType().componentType(), 0), depth + 1);
                yield row.reshape(new long[row.rank() + 1]);
            }
            case Object[] rows -> stack(Arrays.asList(rows), depth);
            case List<?> rows -> stack(rows, depth);
            default -> COPY.call(List.of(literal));
        };
    }

    private static NdArray stack(List<?> literals, int depth) {
        Problem.require(depth < Shape.MAX_RANK, "a literal is nested more than %d deep", Shape.MAX_RANK);
        if (literals.isEmpty()) {
            return NdArray.allocate(I32, 0);
        }
        var rows = new ArrayList<NdArray>(literals.size());
        ElementType type = BOOLEAN;
        for (Object literal : literals) {
            NdArray row = of(literal, depth + 1);
            rows.add(row);
            if (!row.shape().equals(rows.getFirst().shape())) {
                throw Problem.of(
                        "the literal is ragged: it has rows of %s and of %s",
                        rows.getFirst().shape(), row.shape());
            }
            type = wider(type, row.type());
        }
        return join(rows, type.bits() < Byte.SIZE ? wider(type, I32) : type);
    }

    private static NdArray join(List<NdArray> rows, ElementType type) {
        long[] shape = Longs.concat(new long[] {rows.size()}, rows.getFirst().dims());
        if (type == STRING) {
            Stream<String> all = rows.stream()
                    .flatMap(row -> Stream.of(Literals.fit(row, type).toStringArray()));
            return NdArray.of(all.toArray(String[]::new), shape);
        }
        NdArray joined = NdArray.allocate(type, shape);
        long offset = 0;
        for (NdArray row : rows) {
            MemorySegment bytes = Literals.fit(row, type).bytes();
            MemorySegment.copy(bytes, 0, joined.bytes(), offset, bytes.byteSize());
            offset += bytes.byteSize();
        }
        return joined;
    }

    private static NdArray big(BigInteger number) {
        if (number.bitLength() < Long.SIZE) {
            return NdArray.scalar(I64, number.longValue());
        }
        Problem.require(
                number.signum() > 0 && number.bitLength() == Long.SIZE, "the literal %s exceeds 64 bits", number);
        return NdArray.wrap(U64, MemorySegment.ofArray(new long[] {number.longValue()}));
    }

    /// The elements from the position to the limit, read in the buffer's own byte order; the buffer is not moved.
    private static NdArray remaining(Buffer buffer) {
        int n = buffer.remaining();
        return switch (buffer) {
            case FloatBuffer data ->
                NdArray.wrap(FloatBuffer.allocate(n).put(data.duplicate()).array(), n);
            case DoubleBuffer data ->
                NdArray.wrap(DoubleBuffer.allocate(n).put(data.duplicate()).array(), n);
            case LongBuffer data ->
                NdArray.wrap(LongBuffer.allocate(n).put(data.duplicate()).array(), n);
            case IntBuffer data ->
                NdArray.wrap(IntBuffer.allocate(n).put(data.duplicate()).array(), n);
            case ShortBuffer data ->
                NdArray.wrap(ShortBuffer.allocate(n).put(data.duplicate()).array(), n);
            case ByteBuffer data ->
                NdArray.wrap(ByteBuffer.allocate(n).put(data.duplicate()).array(), n);
            default -> refuse(buffer);
        };
    }

    private static NdArray refuse(Object value) {
        if (value instanceof Operand) {
            throw Problem.of("a literal cannot hold a tensor; join tensors with concat");
        }
        throw Problem.of(
                "a %s is not a tensor, number, boolean, string, array, list, buffer or NdArray",
                value.getClass().getSimpleName());
    }
}
