package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.divide;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.floorMod;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.minimum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.logic.LogicOps.bitwiseAnd;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalAnd;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalXor;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.comparison.ComparisonOps;
import java.util.Arrays;

/// Exact integer arithmetic. The CPU plugin divides and raises integers as f32, which is wrong above 2^24.
/// It adds, subtracts, multiplies, and takes minima and maxima exactly, so the rest is built from those.
final class Integers {
    /// Keeps an f32 quotient below the true one, whatever its rounding.
    private static final double JUST_UNDER_ONE = 1 - 0x1p-20;

    /// The bits of a quotient that one f32 estimate gets right.
    private static final int BITS_PER_ESTIMATE = 18;

    private Integers() {}

    static boolean isNarrow(ElementType type) {
        return type.isInteger() && (type.bits() == Byte.SIZE || type.bits() == Short.SIZE);
    }

    /// Casts to an 8- or 16-bit integer, wrapping. The plugin drops or saturates a bare Convert in mid-graph.
    static Output narrow(Output value, ElementType type) {
        ElementType from = value.type();
        // With no elements there is nothing to wrap, and the plugin can kill the process trying.
        if (value.shape().isEmpty()
                || from == BOOLEAN
                || from == STRING
                || (from.isInteger() && from.bits() < type.bits() && (type.isSigned() || !from.isSigned()))) {
            return convert(value, type);
        }
        int mask = (1 << type.bits()) - 1;
        Output wide = from == I32 ? value : convert(value, I32);
        if (!type.isSigned()) {
            return convert(bitwiseAnd(wide, mask), type);
        }
        int half = 1 << (type.bits() - 1);
        return convert(subtract(bitwiseAnd(add(wide, half), mask), half), type);
    }

    /// The CPU's Select is exact alone, but turns the arithmetic that it fuses with into f32.
    static Output select(Output condition, Object then, Object otherwise) {
        Output difference = subtract(then, otherwise);
        if (difference.type() != I32) {
            // Folded, the difference would not wrap but grow past 32 bits, and then be cut down.
            Output chosen = convert(condition, difference.type());
            Output passed = convert(logicalXor(condition, true), difference.type());
            return add(multiply(chosen, then), multiply(passed, otherwise));
        }
        return add(multiply(difference, convert(condition, difference.type())), otherwise);
    }

    static Output larger(Output a, Output b) {
        return wouldClamp(a) || wouldClamp(b) ? select(Comparisons.less(a, b), b, a) : ArithmeticOps.maximum(a, b);
    }

    static Output smaller(Output a, Output b) {
        return wouldClamp(a) || wouldClamp(b) ? select(Comparisons.less(a, b), a, b) : minimum(a, b);
    }

    /// As `Math.floorDiv`; 0 where `b` turns out to be 0, as in NumPy.
    static Output floorDiv(Output a, Output b) {
        // Only for its checks: the shapes, and a divisor that is a constant zero.
        floorMod(a, b);
        long[] dividend = a.longs();
        long[] divisor = b.longs();
        if (dividend != null
                && divisor != null
                && dividend.length == 1
                && b.shape().equals(Shape.SCALAR)) {
            long[] quotient = {Math.floorDiv(dividend[0], divisor[0])};
            return Constant.of(NdArray.of(quotient, a.shape().toLongArray()).cast(a.type()));
        }
        if (!a.type().isSigned()) {
            return convert(floorDiv(convert(a, I64), convert(b, I64)), a.type());
        }
        Output byZero = ComparisonOps.equal(b, 0);
        return select(byZero, 0, signedFloorDiv(a, select(byZero, 1, b)));
    }

    /// As `Math.floorMod`; 0 where `b` turns out to be 0, as in NumPy.
    static Output floorModulo(Output a, Output b) {
        return select(ComparisonOps.equal(b, 0), 0, subtract(a, multiply(floorDiv(a, b), b)));
    }

    /// By repeated squaring, wrapping on overflow.
    static Output power(Output base, Output exponent) {
        if (base.type() != I32 && base.node().graph() == null && exponent.node().graph() != null) {
            // The squares of a constant would be folded in 64 bits, and refused, though few of them are used.
            return convert(power(convert(base, I32), convert(exponent, I32)), base.type());
        }
        long[] known = exponent.longs();
        int bits = Integer.SIZE - 1;
        if (known != null) {
            if (Arrays.stream(known).anyMatch(one -> one < 0)) {
                throw new OvException("pow: integers have no negative powers; cast the base to a float type");
            }
            bits = Long.SIZE - Long.numberOfLeadingZeros(Arrays.stream(known).reduce(1, (x, y) -> x | y));
        }
        Output result = select(hasBit(exponent, 0), base, 1);
        Output square = base;
        for (int bit = 1; bit < bits; bit++) {
            square = multiply(square, square);
            result = multiply(result, select(hasBit(exponent, bit), square, 1));
        }
        if (known != null || !exponent.type().isSigned()) {
            return result;
        }
        // A negative power of any base but 1 and -1 is a fraction, which is cut to 0.
        Output fraction = logicalAnd(ComparisonOps.less(exponent, 0), ComparisonOps.notEqual(negated(base), -1));
        return select(fraction, 0, result);
    }

    /// The plugin joins a Maximum and a Minimum with constant bounds into a Clamp, which computes in f32.
    private static boolean wouldClamp(Output bound) {
        return bound.shape().elements().is(1) && bound.longs() != null && !Comparisons.isSmall(bound);
    }

    private static Output hasBit(Output value, int bit) {
        return ComparisonOps.notEqual(bitwiseAnd(value, 1L << bit), 0);
    }

    /// Long division by f32 estimates that never overshoot, on negative magnitudes, since the most negative value has
    /// no positive twin.
    private static Output signedFloorDiv(Output a, Output b) {
        Output divisor = negated(b);
        Output rest = negated(a);
        Output reciprocal = divide(JUST_UNDER_ONE, convert(divisor, F32));
        Output quotient = null;
        for (int done = 0; quotient == null || done < a.type().bits(); done += BITS_PER_ESTIMATE) {
            Output estimate = convert(multiply(convert(rest, F32), reciprocal), a.type());
            rest = subtract(rest, multiply(estimate, divisor));
            quotient = quotient == null ? estimate : add(quotient, estimate);
        }
        Output oneMore = Comparisons.lessEqual(rest, divisor);
        quotient = select(oneMore, add(quotient, 1), quotient);
        Output exact = ComparisonOps.equal(select(oneMore, subtract(rest, divisor), rest), 0);
        Output negative = logicalXor(ComparisonOps.less(a, 0), ComparisonOps.less(b, 0));
        return select(negative, select(exact, subtract(0, quotient), subtract(-1, quotient)), quotient);
    }

    /// `-|value|`.
    private static Output negated(Output value) {
        return minimum(value, subtract(0, value));
    }
}
