package dev.ovdsl.dsl;

import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.abs;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.divide;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.floor;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.sign;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.equal;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.less;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.lessEqual;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.notEqual;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalOr;
import static dev.ovdsl.ops.opset.logic.LogicOps.select;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.Arrays;

/// Corrections for floats. The CPU plugin drops NaN in several ops, and its quotients are not correctly rounded.
final class Floats {
    private Floats() {}

    /// NotEqual fuses with its neighbours and runs on every device, which IsNaN does not.
    static Output isNaN(Output value) {
        return notEqual(value, value);
    }

    /// `result`, but NaN wherever `value` is.
    static Output keepNaN(Output value, Output result) {
        return mayHoldNaN(value) ? select(isNaN(value), value, result) : result;
    }

    static Output maximum(Output a, Output b) {
        return choose(less(a, b), a, b);
    }

    static Output minimum(Output a, Output b) {
        return choose(less(b, a), a, b);
    }

    /// The floor of the quotient can be one off (41 / 41 gives 0.99999994), and the remainder shows which way.
    static Output floorDiv(Output a, Output b) {
        Output estimate = floor(divide(a, b));
        Output rest = multiply(remainder(a, b, estimate), sign(b));
        return select(
                less(rest, 0), subtract(estimate, 1), select(lessEqual(abs(b), rest), add(estimate, 1), estimate));
    }

    static Output floorModulo(Output a, Output b) {
        return remainder(a, b, floorDiv(a, b));
    }

    static boolean mayHoldNaN(Output value) {
        NdArray constant = value.constant();
        if (constant == null || constant.size() > Shape.MAX_RANK) {
            return value.type().isFloat();
        }
        return value.type().isFloat() && Arrays.stream(constant.toDoubleArray()).anyMatch(Double::isNaN);
    }

    private static Output choose(Output preferB, Output a, Output b) {
        return select(mayHoldNaN(b) ? logicalOr(preferB, isNaN(b)) : preferB, b, a);
    }

    /// A quotient of 0 leaves `a`, even if `b` is infinite.
    private static Output remainder(Output a, Output b, Output quotient) {
        return select(equal(quotient, 0), a, subtract(a, multiply(quotient, b)));
    }
}
