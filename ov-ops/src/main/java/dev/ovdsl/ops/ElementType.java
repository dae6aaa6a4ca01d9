package dev.ovdsl.ops;

import java.util.Arrays;
import java.util.Locale;

/// The type of a tensor's elements. Each constant is the IR's spelling in capitals.
public enum ElementType {
    BOOLEAN(8, Kind.OTHER),
    BF16(16, Kind.FLOAT),
    F16(16, Kind.FLOAT),
    F32(32, Kind.FLOAT),
    F64(64, Kind.FLOAT),
    I4(4, Kind.SIGNED),
    I8(8, Kind.SIGNED),
    I16(16, Kind.SIGNED),
    I32(32, Kind.SIGNED),
    I64(64, Kind.SIGNED),
    U1(1, Kind.UNSIGNED),
    U2(2, Kind.UNSIGNED),
    U3(3, Kind.UNSIGNED),
    U4(4, Kind.UNSIGNED),
    U6(6, Kind.UNSIGNED),
    U8(8, Kind.UNSIGNED),
    U16(16, Kind.UNSIGNED),
    U32(32, Kind.UNSIGNED),
    U64(64, Kind.UNSIGNED),
    NF4(4, Kind.FLOAT),
    F8E4M3(8, Kind.FLOAT),
    F8E5M2(8, Kind.FLOAT),
    STRING(0, Kind.OTHER),
    F4E2M1(4, Kind.FLOAT),
    F8E8M0(8, Kind.FLOAT);

    private enum Kind {
        FLOAT,
        SIGNED,
        UNSIGNED,
        OTHER
    }

    private static final ElementType[] ALL = values();

    private final int bits;
    private final Kind kind;
    private final String irName;

    ElementType(int bits, Kind kind) {
        this.bits = bits;
        this.kind = kind;
        this.irName = name().toLowerCase(Locale.ROOT);
    }

    /// The type with this name, in an attribute's spelling (`f32`) or a port's (`FP32`).
    public static ElementType parse(String name) {
        for (ElementType type : ALL) {
            if (type.irName.equalsIgnoreCase(name) || type.precisionName().equalsIgnoreCase(name)) {
                return type;
            }
        }
        throw new OvException("unknown element type \"" + name + "\"; the types are " + Arrays.toString(ALL));
    }

    /// Bits that one element takes; 0 for strings, whose size varies.
    public int bits() {
        return bits;
    }

    /// The spelling in the IR's attributes, such as `f32`.
    public String irName() {
        return irName;
    }

    /// The spelling in a port's `precision`, such as `FP32`.
    public String precisionName() {
        return switch (this) {
            case F16 -> "FP16";
            case F32 -> "FP32";
            case F64 -> "FP64";
            case BOOLEAN -> "BOOL";
            case U1 -> "BIN";
            default -> name();
        };
    }

    /// Whether this is a floating-point type of any width.
    public boolean isFloat() {
        return kind == Kind.FLOAT;
    }

    /// Whether this is a signed or unsigned integer type. Boolean is not.
    public boolean isInteger() {
        return kind == Kind.SIGNED || kind == Kind.UNSIGNED;
    }

    /// Whether the type has negative values.
    public boolean isSigned() {
        return kind == Kind.SIGNED || (kind == Kind.FLOAT && this != F8E8M0);
    }

    /// Whether this is a float or an integer: any type but boolean and string.
    public boolean isNumeric() {
        return kind != Kind.OTHER;
    }

    /// Bytes that so many elements take in the IR's packing. Strings have no such size.
    public long byteSize(long elements) {
        if (this == STRING) {
            throw new OvException("strings have no fixed size in bytes");
        }
        // u3 and u6 come in whole groups of three bytes.
        int groupBytes = bits % 3 == 0 ? 3 : Math.max(1, bits / 8);
        long groups = Math.ceilDiv(elements, groupBytes * 8 / bits);
        if (elements < 0 || groups > Long.MAX_VALUE / groupBytes) {
            throw new OvException(elements + " elements of " + this + " cannot be stored");
        }
        return groups * groupBytes;
    }

    /// Whether `value` is in range. A float type may still round it.
    public boolean holds(long value) {
        return switch (kind) {
            case SIGNED -> value >> (bits - 1) == value >> 63;
            case UNSIGNED -> value >= 0 && value >> (bits - 1) <= 1;
            case FLOAT -> holds((double) value);
            case OTHER -> this == BOOLEAN && (value == 0 || value == 1);
        };
    }

    /// For integers, whether `value` is a whole number in range. For floats, whether it rounds
    /// without overflow; an infinity or NaN is held by the types that have one.
    public boolean holds(double value) {
        return switch (this) {
            case F64 -> true;
            case F32 -> Float.isFinite((float) value) || !Double.isFinite(value);
            case F16, BF16, F8E4M3, F8E5M2, F8E8M0, F4E2M1, NF4 ->
                SmallFloat.of(this).holds(value);
            case U64 -> value == Math.rint(value) && value >= 0 && value < 0x1p64;
            default -> value == Math.rint(value) && value >= -0x1p63 && value < 0x1p63 && holds((long) value);
        };
    }

    @Override
    public String toString() {
        return irName;
    }
}
