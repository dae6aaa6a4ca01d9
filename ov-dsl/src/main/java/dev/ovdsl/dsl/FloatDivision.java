package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.divide;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.round;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.sign;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.equal;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.less;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.logic.LogicOps.select;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.pass.SafeForms;

/// Floor division of floats. The CPU's FloorMod rounds the quotient and its product with the divisor, so `1e9 mod 7`
/// comes out as 0. This is long division in which every product is exact.
///
/// @param quotient a whole number near `a / divisor`
/// @param rest exactly what that leaves of `a`, smaller than the divisor and of either sign
record FloatDivision(Output divisor, Output quotient, Output rest) {
    /// Two numbers with this many binary digits have an exact product in f32.
    private static final int HALF = 12;

    /// Each round finds about [#HALF] digits of the quotient.
    private static final int ROUNDS = 4;

    static Output floorDiv(Output a, Output b) {
        FloatDivision division = of(a, b);
        Output floor = select(division.overshoots(), subtract(division.quotient, 1), division.quotient);
        Output byZero = divide(wide(a), division.divisor);
        return convert(select(equal(division.divisor, 0), byZero, floor), a.type());
    }

    static Output floorModulo(Output a, Output b) {
        FloatDivision division = of(a, b);
        return convert(select(division.overshoots(), add(division.rest, division.divisor), division.rest), a.type());
    }

    private static FloatDivision of(Output a, Output b) {
        Output divisor = wide(b);
        // An infinite divisor goes 0 times into any number, but 0 times infinity is NaN.
        Output finite = select(equal(SafeForms.magnitude(divisor), Double.POSITIVE_INFINITY), 0, divisor);
        Output high = Digits.leading(finite, HALF);
        Output low = subtract(finite, high);
        Output rest = wide(a);
        Output quotient = null;
        for (int done = 0; quotient == null || done < ROUNDS; done++) {
            Output digits = Digits.leading(round(divide(rest, divisor)), HALF);
            rest = subtract(subtract(rest, multiply(digits, high)), multiply(digits, low));
            quotient = quotient == null ? digits : add(quotient, digits);
        }
        return new FloatDivision(divisor, quotient, rest);
    }

    private Output overshoots() {
        return less(multiply(rest, sign(divisor)), 0);
    }

    private static Output wide(Output value) {
        return convert(value, Promotion.of(value.type(), F32));
    }
}
