package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BOOLEAN;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.activation.ActivationOps;
import dev.ovdsl.ops.opset.activation.Gelu;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.conversion.ConversionOps;
import java.util.function.UnaryOperator;

/// The mathematical functions and activations of a [Tensor]. Those that give fractions take integers as f32.
public sealed interface TensorFunctions extends Operand permits Tensor {
    /// `e` to the power of each element.
    default Tensor exp() {
        return fractional(x -> Floats.keepNaN(x, ArithmeticOps.exp(x)));
    }

    /// `1 / sqrt(x)`.
    default Tensor rsqrt() {
        // Folded, a power of -0.5 gives 0 for negative infinity.
        return sqrt().rdiv(1);
    }

    /// The square root.
    default Tensor sqrt() {
        return fractional(ArithmeticOps::sqrt);
    }

    /// The natural logarithm.
    default Tensor log() {
        return fractional(ArithmeticOps::log);
    }

    /// The sine.
    default Tensor sin() {
        return fractional(ArithmeticOps::sin);
    }

    /// The cosine.
    default Tensor cos() {
        return fractional(ArithmeticOps::cos);
    }

    /// The tangent.
    default Tensor tan() {
        return fractional(ArithmeticOps::tan);
    }

    /// The inverse sine.
    default Tensor asin() {
        return fractional(ArithmeticOps::asin);
    }

    /// The inverse cosine.
    default Tensor acos() {
        return fractional(ArithmeticOps::acos);
    }

    /// The inverse tangent.
    default Tensor atan() {
        return fractional(ArithmeticOps::atan);
    }

    /// The hyperbolic sine.
    default Tensor sinh() {
        return fractional(ArithmeticOps::sinh);
    }

    /// The hyperbolic cosine.
    default Tensor cosh() {
        return fractional(ArithmeticOps::cosh);
    }

    /// The inverse hyperbolic sine.
    default Tensor asinh() {
        return fractional(ArithmeticOps::asinh);
    }

    /// The inverse hyperbolic cosine.
    default Tensor acosh() {
        return fractional(ArithmeticOps::acosh);
    }

    /// The inverse hyperbolic tangent.
    default Tensor atanh() {
        return fractional(ArithmeticOps::atanh);
    }

    /// The error function.
    default Tensor erf() {
        return fractional(ArithmeticOps::erf);
    }

    /// The hyperbolic tangent.
    default Tensor tanh() {
        return fractional(ActivationOps::tanh);
    }

    /// `1 / (1 + exp(-x))`.
    default Tensor sigmoid() {
        return fractional(ActivationOps::sigmoid);
    }

    /// `log(1 + exp(x))`.
    default Tensor softplus() {
        return fractional(ActivationOps::softPlus);
    }

    /// `x * sigmoid(x)`, also called swish.
    default Tensor silu() {
        return fractional(ActivationOps::swish);
    }

    /// `x * tanh(softplus(x))`.
    default Tensor mish() {
        return fractional(ActivationOps::mish);
    }

    /// `x * clamp(x + 3, 0, 6) / 6`.
    default Tensor hardSwish() {
        return fractional(ActivationOps::hSwish);
    }

    /// The Gaussian error linear unit, by the error function.
    default Tensor gelu() {
        return fractional(ActivationOps::gelu);
    }

    /// The Gaussian error linear unit by its tanh approximation, as GPT-2 has it.
    default Tensor geluTanh() {
        return fractional(
                x -> ActivationOps.gelu(x, options -> options.approximationMode(Gelu.ApproximationMode.TANH)));
    }

    /// `x` where positive, else `alpha * (exp(x) - 1)`.
    default Tensor elu(double alpha) {
        return fractional(x -> ActivationOps.elu(x, options -> options.alpha(alpha)));
    }

    /// `x` where positive, else `slope * x`.
    default Tensor leakyRelu(double slope) {
        return fractional(x -> ActivationOps.pRelu(x, new double[] {slope}));
    }

    /// Zero in place of each negative element; NaN stays NaN. The bare `ActivationOps.relu` gives 0 for NaN on CPU,
    /// and in return fuses into a convolution or a matrix product before it.
    default Tensor relu() {
        if (!type().isFloat()) {
            return Tensor.of(this).maximum(0);
        }
        // Maximum gives its second input where that is NaN.
        return fractional(x -> ArithmeticOps.maximum(ActivationOps.relu(x), x));
    }

    /// Exponentials scaled to sum to 1 along an axis; all NaN if one is. The bare `ActivationOps.softmax` gives
    /// zeros beside a NaN on CPU, and in return saves a pass and can fuse with matrix products around it.
    default Tensor softmax(int axis) {
        return fractional(x -> Floats.softmax(x, axis));
    }

    /// The logarithm of [#softmax], without its underflow.
    default Tensor logSoftmax(int axis) {
        return fractional(x -> Floats.logSoftmax(x, axis));
    }

    /// -1, 0 or 1.
    default Tensor sign() {
        return Tensor.of(ArithmeticOps.sign(Tensor.of(this).cast(Promotion.numeric(type()))));
    }

    /// Rounds down.
    default Tensor floor() {
        return whole(ArithmeticOps::floor);
    }

    /// Rounds up.
    default Tensor ceil() {
        return whole(ArithmeticOps::ceiling);
    }

    /// Rounds to the nearest whole number, and a half to the even one.
    default Tensor round() {
        return whole(ArithmeticOps::round);
    }

    private Tensor whole(UnaryOperator<Output> rounding) {
        return type().isInteger() || type() == BOOLEAN ? Tensor.of(this) : fractional(rounding);
    }

    private Tensor fractional(UnaryOperator<Output> function) {
        ElementType type = Promotion.fractional(type());
        return Tensor.of(function.apply(type == type() ? output() : ConversionOps.convert(output(), type)));
    }
}
