package dev.ovdsl.dsl;

import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.divide;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.sign;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.less;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.notEqual;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalOr;
import static dev.ovdsl.ops.opset.logic.LogicOps.select;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.activation.ActivationOps;
import dev.ovdsl.ops.opset.reduction.ReductionOps;
import java.util.Arrays;

/// Corrections for floats. The CPU plugin drops NaN in several ops.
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

    /// The CPU's Softmax shows a NaN only in its own place. Dividing by the sum spreads it along the axis.
    static Output softmax(Output x, int axis) {
        Output bare = ActivationOps.softmax(x, options -> options.axis(axis));
        return divide(bare, sum(bare, axis));
    }

    static Output logSoftmax(Output x, int axis) {
        Output bare = ActivationOps.logSoftmax(x, options -> options.axis(axis));
        Output finiteOrNaN = sum(keepNaN(bare, sign(bare)), axis);
        return add(bare, subtract(finiteOrNaN, finiteOrNaN));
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

    private static Output sum(Output x, int axis) {
        return ReductionOps.reduceSum(x, axis, options -> options.keepDims(true));
    }
}
