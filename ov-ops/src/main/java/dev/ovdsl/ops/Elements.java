package dev.ovdsl.ops;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/// Reads and writes single elements in the IR's packing. The IR is little-endian, as is every
/// platform that OpenVINO runs on, so the native byte order serves.
final class Elements {
    private Elements() {}

    static long getLong(ElementType type, MemorySegment data, long index) {
        if (type.isFloat()) {
            return (long) getDouble(type, data, index);
        }
        long bits = getBits(type, data, index);
        if (type == ElementType.BOOLEAN) {
            return bits == 0 ? 0 : 1;
        }
        int unused = Long.SIZE - type.bits();
        return type.isSigned() ? bits << unused >> unused : bits;
    }

    static double getDouble(ElementType type, MemorySegment data, long index) {
        if (!type.isFloat()) {
            long value = getLong(type, data, index);
            // Halved to fit; the lowest bit is kept so that it rounds as the whole value would.
            return type == ElementType.U64 && value < 0 ? ((value >>> 1) | (value & 1)) * 2.0 : value;
        }
        long bits = getBits(type, data, index);
        return switch (type) {
            case F32 -> Float.intBitsToFloat((int) bits);
            case F64 -> Double.longBitsToDouble(bits);
            default -> SmallFloat.of(type).decode((int) bits);
        };
    }

    /// Stores `value`; an integer type keeps its low bits.
    static void setLong(ElementType type, MemorySegment data, long index, long value) {
        switch (type) {
            case F32 -> setBits(type, data, index, Float.floatToRawIntBits((float) value));
            case BOOLEAN -> setBits(type, data, index, value == 0 ? 0 : 1);
            default -> setBits(type, data, index, type.isFloat() ? encode(type, (double) value) : value);
        }
    }

    /// Stores `value`: rounded for a float type, truncated for an integer type.
    static void setDouble(ElementType type, MemorySegment data, long index, double value) {
        setBits(type, data, index, encode(type, value));
    }

    private static long encode(ElementType type, double value) {
        return switch (type) {
            case F32 -> Float.floatToRawIntBits((float) value);
            case F64 -> Double.doubleToRawLongBits(value);
            case BOOLEAN -> value == 0 ? 0 : 1;
            case U64 -> value < 0x1p63 ? (long) value : (long) (value - 0x1p63) | Long.MIN_VALUE;
            default -> type.isFloat() ? SmallFloat.of(type).encode(value) : (long) value;
        };
    }

    /// The element's bit pattern, extended with zeros.
    static long getBits(ElementType type, MemorySegment data, long index) {
        int bits = type.bits();
        return switch (bits) {
            case 64 -> data.getAtIndex(JAVA_LONG_UNALIGNED, index);
            case 32 -> Integer.toUnsignedLong(data.getAtIndex(JAVA_INT_UNALIGNED, index));
            case 16 -> Short.toUnsignedLong(data.getAtIndex(JAVA_SHORT_UNALIGNED, index));
            case 8 -> Byte.toUnsignedLong(data.get(JAVA_BYTE, index));
            case 4, 2 -> getField(data, index * bits, bits);
            case 1 -> getField(data, fromTop(index, 1), 1);
            case 3, 6 -> {
                int high = bits / 3;
                yield (getField(data, highPart(index, high), high) << (2 * high))
                        | getField(data, lowPart(index, high), 2 * high);
            }
            default -> throw notNumbers();
        };
    }

    static void setBits(ElementType type, MemorySegment data, long index, long value) {
        int bits = type.bits();
        switch (bits) {
            case 64 -> data.setAtIndex(JAVA_LONG_UNALIGNED, index, value);
            case 32 -> data.setAtIndex(JAVA_INT_UNALIGNED, index, (int) value);
            case 16 -> data.setAtIndex(JAVA_SHORT_UNALIGNED, index, (short) value);
            case 8 -> data.set(JAVA_BYTE, index, (byte) value);
            case 4, 2 -> setField(data, index * bits, bits, value);
            case 1 -> setField(data, fromTop(index, 1), 1, value);
            case 3, 6 -> {
                int high = bits / 3;
                setField(data, highPart(index, high), high, value >> (2 * high));
                setField(data, lowPart(index, high), 2 * high, value);
            }
            default -> throw notNumbers();
        }
    }

    // A group of u3 or u6 is three bytes: two hold each element's low two thirds, and the last
    // holds the top third, which is `high` bits wide. Both are filled from a byte's top.
    private static long lowPart(long index, int high) {
        int perGroup = 8 / high;
        return index / perGroup * 24 + fromTop(index % perGroup, 2 * high);
    }

    private static long highPart(long index, int high) {
        int perGroup = 8 / high;
        return index / perGroup * 24 + 16 + fromTop(index % perGroup, high);
    }

    private static long fromTop(long index, int width) {
        return (index * width) ^ (8 - width);
    }

    private static long getField(MemorySegment data, long bit, int width) {
        return (data.get(JAVA_BYTE, bit >> 3) >> (int) (bit & 7)) & ((1 << width) - 1);
    }

    private static void setField(MemorySegment data, long bit, int width, long value) {
        int shift = (int) (bit & 7);
        int mask = ((1 << width) - 1) << shift;
        int others = data.get(JAVA_BYTE, bit >> 3) & ~mask;
        data.set(JAVA_BYTE, bit >> 3, (byte) (others | (((int) value << shift) & mask)));
    }

    static OvException notNumbers() {
        return new OvException("strings and numbers do not convert into each other");
    }
}
