package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I16;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.I8;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.ElementType.U8;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Problem;

/// The element type of a result, given those of the operands. The table is symmetric.
///
/// | Operands | Result |
/// |---|---|
/// | the same type | that type |
/// | boolean and any number type | the number type |
/// | two signed or two unsigned integers | the wider |
/// | a signed and an unsigned integer | the narrowest signed type that holds both; none for u64 |
/// | an integer and a float | the float |
/// | two floats | the wider; f32 for f16 and bf16 |
/// | a tensor and a literal | the tensor's, but f32 for a fraction with integers or booleans, and the literal's own for
/// a whole number with booleans |
///
/// Types under 8 bits and 8-bit floats are for storage: in a sum they count as i8, u8 or f32. Arithmetic counts
/// booleans as i32, and whatever gives fractions (`div`, `mean`, `sqrt`) counts integers as f32.
public final class Promotion {
    private Promotion() {}

    /// The type in which tensors of these two types meet.
    public static ElementType of(ElementType left, ElementType right) {
        if (left == right) {
            return left;
        }
        Problem.require(left != STRING && right != STRING, "%s and %s have no common type", left, right);
        ElementType a = computable(left);
        ElementType b = computable(right);
        if (a == b || a == BOOLEAN || b == BOOLEAN) {
            return a == BOOLEAN ? b : a;
        }
        if (a.isFloat() != b.isFloat()) {
            return a.isFloat() ? a : b;
        }
        if (a.isFloat() || a.isSigned() == b.isSigned()) {
            return a.bits() == b.bits() ? F32 : a.bits() > b.bits() ? a : b;
        }
        ElementType signed = a.isSigned() ? a : b;
        return of(signed, signedOver(a.isSigned() ? b : a, signed));
    }

    /// The type in which a tensor meets a literal whose usual type is `literal`.
    public static ElementType withLiteral(ElementType tensor, ElementType literal) {
        if (tensor == STRING || literal == STRING) {
            return of(tensor, literal);
        }
        return tensor == BOOLEAN || (literal.isFloat() && !tensor.isFloat()) ? literal : computable(tensor);
    }

    /// The type in which arithmetic on `type` is done.
    public static ElementType numeric(ElementType type) {
        return type == BOOLEAN ? I32 : computable(type);
    }

    /// The type of a result with fractions.
    public static ElementType fractional(ElementType type) {
        return type.isFloat() || type == STRING ? computable(type) : F32;
    }

    private static ElementType computable(ElementType type) {
        if (type.isFloat()) {
            return type.bits() <= Byte.SIZE ? F32 : type;
        }
        return type.isInteger() && type.bits() < Byte.SIZE ? (type.isSigned() ? I8 : U8) : type;
    }

    private static ElementType signedOver(ElementType unsigned, ElementType signed) {
        return switch (unsigned.bits()) {
            case Byte.SIZE -> I16;
            case Short.SIZE -> I32;
            case Integer.SIZE -> I64;
            default -> throw Problem.of("no type holds both %s and %s; cast one of them", unsigned, signed);
        };
    }
}
