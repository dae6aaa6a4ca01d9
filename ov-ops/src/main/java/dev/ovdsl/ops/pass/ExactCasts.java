package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.ElementType;

/// Which casts lose nothing.
final class ExactCasts {
    private ExactCasts() {}

    /// Whether a cast from `source` to `target` gives the same with and without `between`.
    static boolean canSkip(ElementType source, ElementType between, ElementType target) {
        // An integer out of range wraps, while a float out of range need not.
        boolean narrowsOtherwise =
                source.isInteger() && between.isFloat() && target.isInteger() && !isExact(source, target);
        return isExact(source, between) && !narrowsOtherwise;
    }

    private static boolean isExact(ElementType from, ElementType to) {
        if (digits(from) == 0 || digits(to) == 0) {
            return false;
        }
        if (from.isFloat()) {
            return to.isFloat() && to.bits() > from.bits();
        }
        return digits(to) >= digits(from) && (to.isSigned() || !from.isSigned());
    }

    /// The binary digits of a whole number that the type always holds; 0 for types that serve only for storage.
    private static int digits(ElementType type) {
        return switch (type) {
            case BOOLEAN -> 1;
            case BF16 -> 8;
            case F16 -> 11;
            case F32 -> 24;
            case F64 -> 53;
            case I8, I16, I32, I64 -> type.bits() - 1;
            case U8, U16, U32, U64 -> type.bits();
            default -> 0;
        };
    }
}
