package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BOOLEAN;

import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.logic.LogicOps;
import java.util.function.BinaryOperator;

/// The comparisons and logic of a [Tensor]. Results are boolean, and integers compare exactly. For logic, all but
/// zero is true.
public sealed interface TensorComparisons extends Operand permits Tensor {
    /// `this == other`.
    default Tensor equal(Object other) {
        return compare(this, other, Comparisons::equal);
    }

    /// `this != other`.
    default Tensor notEqual(Object other) {
        return compare(this, other, Comparisons::notEqual);
    }

    /// `this < other`.
    default Tensor less(Object other) {
        return compare(this, other, Comparisons::less);
    }

    /// `this <= other`.
    default Tensor lessEqual(Object other) {
        return compare(this, other, Comparisons::lessEqual);
    }

    /// `this > other`.
    default Tensor greater(Object other) {
        // The CPU's own Greater and GreaterEqual are true for NaN.
        return compare(other, this, Comparisons::less);
    }

    /// `this >= other`.
    default Tensor greaterEqual(Object other) {
        return compare(other, this, Comparisons::lessEqual);
    }

    /// Whether both are true.
    default Tensor and(Object other) {
        return Tensor.of(LogicOps.logicalAnd(truth(this), truth(other)));
    }

    /// Whether either is true.
    default Tensor or(Object other) {
        return Tensor.of(LogicOps.logicalOr(truth(this), truth(other)));
    }

    /// Whether exactly one is true.
    default Tensor xor(Object other) {
        return Tensor.of(LogicOps.logicalXor(truth(this), truth(other)));
    }

    /// Whether this is false.
    default Tensor not() {
        return Tensor.of(LogicOps.logicalNot(truth(this)));
    }

    /// `then` where this is true, and `otherwise` elsewhere.
    default Tensor where(Object then, Object otherwise) {
        return Tensor.where(this, then, otherwise);
    }

    /// Whether each element is NaN.
    default Tensor isNaN() {
        return notEqual(this);
    }

    /// Whether each element is infinite.
    default Tensor isInf() {
        return magnitude().equal(Double.POSITIVE_INFINITY);
    }

    /// Whether each element is neither NaN nor infinite.
    default Tensor isFinite() {
        return magnitude().less(Double.POSITIVE_INFINITY);
    }

    /// This with `value` in place of each NaN.
    default Tensor fillNaN(Object value) {
        return isNaN().where(value, this);
    }

    private Tensor magnitude() {
        return Tensor.of(this).cast(Promotion.fractional(type())).abs();
    }

    private static Tensor truth(Object value) {
        return Tensor.constant(value).cast(BOOLEAN);
    }

    private static Tensor compare(Object left, Object right, BinaryOperator<Output> comparison) {
        Pair pair = Pair.numeric(left, right);
        return Tensor.of(comparison.apply(pair.a(), pair.b()));
    }
}
