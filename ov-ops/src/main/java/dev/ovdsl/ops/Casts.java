package dev.ovdsl.ops;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/// Converts runs of elements from one type to another, a block at a time. A block passes through
/// the narrowest of `float[]`, `long[]` and `double[]` that holds the source exactly, so each value
/// is rounded once, and the common types get loops that the JIT vectorises.
final class Casts {
    private static final int BLOCK = 2048;

    private Casts() {}

    static void convert(ElementType from, MemorySegment source, ElementType to, MemorySegment target, long count) {
        if (from == ElementType.STRING || to == ElementType.STRING) {
            throw Elements.notNumbers();
        } else if (from == to) {
            MemorySegment.copy(source, 0, target, 0, from.byteSize(count));
        } else if (from == ElementType.F64 || (from == ElementType.U64 && to.isFloat())) {
            throughDoubles(from, source, to, target, count);
        } else if (from.isFloat()) {
            var block = new float[(int) Math.min(count, BLOCK)];
            var halves = new short[block.length];
            for (long start = 0; start < count; start += BLOCK) {
                int length = (int) Math.min(count - start, BLOCK);
                read(from, source, start, length, block, halves);
                write(to, target, start, length, block, halves);
            }
        } else {
            var block = new long[(int) Math.min(count, BLOCK)];
            for (long start = 0; start < count; start += BLOCK) {
                int length = (int) Math.min(count - start, BLOCK);
                read(from, source, start, length, block);
                write(to, target, start, length, block);
            }
        }
    }

    private static void throughDoubles(
            ElementType from, MemorySegment source, ElementType to, MemorySegment target, long count) {
        if (from == ElementType.F64 && to == ElementType.F32) {
            for (long i = 0; i < count; i++) {
                float value = (float) source.getAtIndex(JAVA_DOUBLE_UNALIGNED, i);
                target.setAtIndex(JAVA_FLOAT_UNALIGNED, i, value);
            }
            return;
        }
        for (long i = 0; i < count; i++) {
            Elements.setDouble(to, target, i, Elements.getDouble(from, source, i));
        }
    }

    private static void read(
            ElementType type, MemorySegment data, long start, int length, float[] block, short[] halves) {
        switch (type) {
            case F32 -> MemorySegment.copy(data, JAVA_FLOAT_UNALIGNED, start * 4, block, 0, length);
            case F16 -> {
                MemorySegment.copy(data, JAVA_SHORT_UNALIGNED, start * 2, halves, 0, length);
                for (int i = 0; i < length; i++) {
                    block[i] = Float.float16ToFloat(halves[i]);
                }
            }
            case BF16 -> {
                MemorySegment.copy(data, JAVA_SHORT_UNALIGNED, start * 2, halves, 0, length);
                for (int i = 0; i < length; i++) {
                    block[i] = Float.intBitsToFloat(halves[i] << 16);
                }
            }
            default -> {
                for (int i = 0; i < length; i++) {
                    block[i] = (float) Elements.getDouble(type, data, start + i);
                }
            }
        }
    }

    private static void write(
            ElementType type, MemorySegment data, long start, int length, float[] block, short[] halves) {
        switch (type) {
            case F32 -> MemorySegment.copy(block, 0, data, JAVA_FLOAT_UNALIGNED, start * 4, length);
            case F16 -> {
                for (int i = 0; i < length; i++) {
                    halves[i] = Float.floatToFloat16(block[i]);
                }
                MemorySegment.copy(halves, 0, data, JAVA_SHORT_UNALIGNED, start * 2, length);
            }
            case BF16 -> {
                for (int i = 0; i < length; i++) {
                    int bits = Float.floatToIntBits(block[i]); // one NaN pattern, which cannot carry
                    halves[i] = (short) ((bits + 0x7fff + ((bits >> 16) & 1)) >> 16);
                }
                MemorySegment.copy(halves, 0, data, JAVA_SHORT_UNALIGNED, start * 2, length);
            }
            case F64 -> {
                for (int i = 0; i < length; i++) {
                    data.setAtIndex(JAVA_DOUBLE_UNALIGNED, start + i, block[i]);
                }
            }
            default -> {
                for (int i = 0; i < length; i++) {
                    Elements.setDouble(type, data, start + i, block[i]);
                }
            }
        }
    }

    private static void read(ElementType type, MemorySegment data, long start, int length, long[] block) {
        switch (type) {
            case I64 -> MemorySegment.copy(data, JAVA_LONG_UNALIGNED, start * 8, block, 0, length);
            case I32 -> {
                for (int i = 0; i < length; i++) {
                    block[i] = data.getAtIndex(JAVA_INT_UNALIGNED, start + i);
                }
            }
            default -> {
                for (int i = 0; i < length; i++) {
                    block[i] = Elements.getLong(type, data, start + i);
                }
            }
        }
    }

    private static void write(ElementType type, MemorySegment data, long start, int length, long[] block) {
        switch (type) {
            case I64 -> MemorySegment.copy(block, 0, data, JAVA_LONG_UNALIGNED, start * 8, length);
            case I32 -> {
                for (int i = 0; i < length; i++) {
                    data.setAtIndex(JAVA_INT_UNALIGNED, start + i, (int) block[i]);
                }
            }
            default -> {
                for (int i = 0; i < length; i++) {
                    Elements.setLong(type, data, start + i, block[i]);
                }
            }
        }
    }
}
