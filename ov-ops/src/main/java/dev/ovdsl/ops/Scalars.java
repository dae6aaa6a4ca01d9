package dev.ovdsl.ops;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;

/// Encodes one boxed number. Literals come this way, so the common types skip the general codec.
final class Scalars {
    private Scalars() {}

    static MemorySegment encode(ElementType type, Number number) {
        if (number instanceof Double || number instanceof Float) {
            return encode(type, number.doubleValue());
        }
        if (number instanceof Integer || number instanceof Long) {
            return encode(type, number.longValue());
        }
        return encodeAny(type, number);
    }

    private static MemorySegment encode(ElementType type, double value) {
        if (!type.holds(value)) {
            throw doesNotFit(value, type);
        }
        if (type == ElementType.F32) {
            return MemorySegment.ofArray(new float[] {(float) value});
        }
        MemorySegment data = Storage.allocate(type, 1);
        Elements.setDouble(type, data, 0, value);
        return data;
    }

    private static MemorySegment encode(ElementType type, long value) {
        if (!type.holds(value)) {
            throw doesNotFit(value, type);
        }
        return switch (type) {
            case I64 -> MemorySegment.ofArray(new long[] {value});
            case I32 -> MemorySegment.ofArray(new int[] {(int) value});
            case F32 -> MemorySegment.ofArray(new float[] {(float) value});
            default -> {
                MemorySegment data = Storage.allocate(type, 1);
                Elements.setLong(type, data, 0, value);
                yield data;
            }
        };
    }

    // The rarer boxes, among them BigInteger and BigDecimal, whose digits a double might lose.
    private static MemorySegment encodeAny(ElementType type, Number number) {
        if (type.isFloat()) {
            return encode(type, number.doubleValue());
        }
        try {
            BigInteger whole = new BigDecimal(number.toString()).toBigIntegerExact();
            return type == ElementType.U64 && whole.signum() > 0 && whole.bitLength() == Long.SIZE
                    ? MemorySegment.ofArray(new long[] {whole.longValue()})
                    : encode(type, whole.longValueExact());
        } catch (ArithmeticException | NumberFormatException _) {
            throw doesNotFit(number, type);
        }
    }

    static OvException doesNotFit(Object value, ElementType type) {
        return new OvException(value + " does not fit the type " + type);
    }
}
