package dev.ovdsl.dsl;

import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.matrix.MatrixOps;
import dev.ovdsl.ops.pass.SafeForms;
import dev.ovdsl.ops.pass.SafeProducts;

/// The arithmetic of a [Tensor]. Operands broadcast, and integers wrap on overflow as they do in Java.
public sealed interface TensorArithmetic extends Operand permits Tensor {
    /// `this + other`.
    default Tensor add(Object other) {
        return Pair.numeric(this, other).wrapping(ArithmeticOps::add);
    }

    /// `this - other`.
    default Tensor sub(Object other) {
        return Pair.numeric(this, other).wrapping(ArithmeticOps::subtract);
    }

    /// `this * other`.
    default Tensor mul(Object other) {
        if (other instanceof Operand same && same.output() == output()) {
            return square();
        }
        return Pair.numeric(this, other).wrapping(ArithmeticOps::multiply);
    }

    /// `this / other`, with a fraction even for integers.
    default Tensor div(Object other) {
        return Pair.of(this, other, Promotion::fractional).wrapping(ArithmeticOps::divide);
    }

    /// `left + this`.
    default Tensor radd(Object left) {
        return Pair.numeric(left, this).wrapping(ArithmeticOps::add);
    }

    /// `left - this`.
    default Tensor rsub(Object left) {
        return Pair.numeric(left, this).wrapping(ArithmeticOps::subtract);
    }

    /// `left * this`.
    default Tensor rmul(Object left) {
        return Pair.numeric(left, this).wrapping(ArithmeticOps::multiply);
    }

    /// `left / this`.
    default Tensor rdiv(Object left) {
        return Pair.of(left, this, Promotion::fractional).wrapping(ArithmeticOps::divide);
    }

    /// `-this`.
    default Tensor neg() {
        return Promotion.numeric(type()).isFloat() ? Tensor.of(ArithmeticOps.negative(numeric())) : rsub(0);
    }

    /// The magnitude.
    default Tensor abs() {
        Output value = numeric();
        return value.type().isSigned()
                ? new Pair(value, value).wrapping((a, _) -> SafeForms.magnitude(a))
                : Tensor.of(value);
    }

    /// The quotient rounded down, as `Math.floorDiv`; exact for integers. An integer divided by a zero that is only
    /// known at run time gives 0.
    default Tensor floorDiv(Object other) {
        Pair pair = Pair.numeric(this, other);
        return pair.wrapping(pair.isFloat() ? FloatDivision::floorDiv : Integers::floorDiv);
    }

    /// The remainder with the sign of `other`, as `Math.floorMod`. It is exact for integers, and for floats
    /// while the quotient is under 2^40.
    default Tensor mod(Object other) {
        Pair pair = Pair.numeric(this, other);
        return pair.wrapping(pair.isFloat() ? FloatDivision::floorModulo : Integers::floorModulo);
    }

    /// This to the power of `exponent`.
    default Tensor pow(Object exponent) {
        Pair pair = Pair.numeric(this, exponent);
        return pair.wrapping(pair.isFloat() ? ArithmeticOps::power : Integers::power);
    }

    /// `this * this`.
    default Tensor square() {
        Output value = numeric();
        return value.type().isFloat() ? pow(2) : new Pair(value, value).wrapping(ArithmeticOps::multiply);
    }

    /// The larger of each pair; NaN if either is.
    default Tensor maximum(Object other) {
        Pair pair = Pair.numeric(this, other);
        return Tensor.of(pair.isFloat() ? Floats.maximum(pair.a(), pair.b()) : Integers.larger(pair.a(), pair.b()));
    }

    /// The smaller of each pair; NaN if either is.
    default Tensor minimum(Object other) {
        Pair pair = Pair.numeric(this, other);
        return Tensor.of(pair.isFloat() ? Floats.minimum(pair.a(), pair.b()) : Integers.smaller(pair.a(), pair.b()));
    }

    /// Each element limited to the range from `low` to `high`; NaN stays NaN.
    default Tensor clamp(Object low, Object high) {
        if (low instanceof Number min && high instanceof Number max && min.doubleValue() > max.doubleValue()) {
            throw Problem.of("clamp: the lower bound %s is above the upper bound %s", min, max);
        }
        return maximum(low).minimum(high);
    }

    /// The matrix product over the last two axes, as NumPy's `matmul`. Integer products are exact, and take memory
    /// for every term of every sum.
    default Tensor matmul(Object other) {
        Pair pair = Pair.numeric(this, other);
        Output product = MatrixOps.matMul(pair.a(), pair.b());
        Output safe = SafeProducts.of(product.node());
        if (pair.isFloat() || safe != product) {
            return Tensor.of(safe);
        }
        Tensor a = Tensor.of(pair.a());
        Tensor b = Tensor.of(pair.b());
        Tensor sums = b.rank() == 1
                ? a.mul(b).sum(-1)
                : a.unsqueeze(-1).mul(a.rank() == 1 ? b : b.unsqueeze(-3)).sum(-2);
        return sums.cast(product.type());
    }

    private Output numeric() {
        return Tensor.of(this).cast(Promotion.numeric(type())).output();
    }
}
