package dev.ovdsl.ops.call;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.ElementType.U64;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import java.util.List;

/// Turns Java values into arrays: boxed numbers, booleans, strings, primitive arrays of any rank, nested lists, NIO
/// buffers and static shapes. The values are copied.
public final class Literals {
    private Literals() {}

    /// The array for a literal that meets no tensor; see [#usualType]. An `NdArray` is returned as it is.
    public static NdArray toArray(Object literal) {
        if (literal instanceof NdArray array) {
            return array;
        }
        NdArray exact = ExactArrays.of(literal);
        return fit(exact, usual(exact.type()));
    }

    /// The array for a literal that meets a tensor of `type`. An `NdArray` keeps its own type.
    ///
    /// @throws dev.ovdsl.ops.OvException if a value does not fit, such as 300 for u8 or 0.5 for i32
    public static NdArray toArray(Object literal, ElementType type) {
        return literal instanceof NdArray array ? array : fit(ExactArrays.of(literal), type);
    }

    /// A Constant for a literal that meets a tensor of `type`. Equal numbers may share a node.
    public static Output toConstant(Object literal, ElementType type) {
        boolean boxed = literal instanceof Double
                || literal instanceof Float
                || literal instanceof Integer
                || literal instanceof Long;
        return boxed ? SharedNumbers.constant((Number) literal, type) : Constant.of(toArray(literal, type));
    }

    /// The type for literals that meet only each other: f32 if any is a fraction, else i64 if any is a `long`, else
    /// i32. Booleans and strings have their own types.
    public static ElementType usualType(List<?> literals) {
        ElementType widest = BOOLEAN;
        for (Object literal : literals) {
            widest = ExactArrays.wider(widest, ExactArrays.of(literal).type());
        }
        return usual(widest);
    }

    private static ElementType usual(ElementType exact) {
        return switch (exact) {
            case BOOLEAN, STRING, I64, U64 -> exact;
            default -> exact.isFloat() ? F32 : I32;
        };
    }

    static NdArray fit(NdArray exact, ElementType type) {
        ElementType from = exact.type();
        if (from == type) {
            return exact;
        }
        if (exact.size() == 0) {
            return type == STRING ? NdArray.of(new String[0], exact.dims()) : NdArray.allocate(type, exact.dims());
        }
        Problem.require(from != STRING && type != STRING, "a %s literal cannot become %s", from, type);
        boolean wide = from.isFloat() || from == U64;
        for (long i = 0; i < exact.size(); i++) {
            if (wide ? !type.holds(exact.getDouble(i)) : !type.holds(exact.getLong(i))) {
                String value = wide ? Double.toString(exact.getDouble(i)) : Long.toString(exact.getLong(i));
                throw Problem.of("the literal %s does not fit %s", value, type);
            }
        }
        return exact.cast(type);
    }
}
