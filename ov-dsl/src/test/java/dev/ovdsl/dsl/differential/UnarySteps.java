package dev.ovdsl.dsl.differential;

import static dev.ovdsl.dsl.differential.Step.Accuracy.APPROXIMATE;
import static dev.ovdsl.dsl.differential.Step.Accuracy.EXACT;
import static dev.ovdsl.dsl.differential.Step.Accuracy.ROUNDED;
import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Buckets;
import dev.ovdsl.dsl.Promotion;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.differential.Value.Undefined;
import dev.ovdsl.ops.ElementType;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/** The functions of one element. */
final class UnarySteps {
    private static final List<Step> SMOOTH = List.of(
            smooth("exp()", Tensor::exp, Math::exp),
            smooth("log()", Tensor::log, Math::log),
            smooth("sqrt()", Tensor::sqrt, Math::sqrt),
            smooth("rsqrt()", Tensor::rsqrt, x -> 1 / Math.sqrt(x)),
            smooth("sin()", Tensor::sin, Math::sin),
            smooth("cos()", Tensor::cos, Math::cos),
            smooth("tan()", Tensor::tan, Math::tan),
            smooth("asin()", Tensor::asin, Math::asin),
            smooth("acos()", Tensor::acos, Math::acos),
            smooth("atan()", Tensor::atan, Math::atan),
            smooth("sinh()", Tensor::sinh, Math::sinh),
            smooth("cosh()", Tensor::cosh, Math::cosh),
            smooth("tanh()", Tensor::tanh, Math::tanh),
            smooth("asinh()", Tensor::asinh, x -> Math.copySign(Math.log(Math.abs(x) + Math.hypot(x, 1)), x)),
            smooth("acosh()", Tensor::acosh, x -> x < 1 ? Double.NaN : Math.log(x + Math.sqrt(x * x - 1))),
            smooth("atanh()", Tensor::atanh, x -> (Math.log1p(x) - Math.log1p(-x)) / 2),
            smooth("erf()", Tensor::erf, UnarySteps::erf),
            smooth("sigmoid()", Tensor::sigmoid, x -> 1 / (1 + Math.exp(-x))),
            smooth("softplus()", Tensor::softplus, UnarySteps::softplus),
            smooth("silu()", Tensor::silu, x -> x / (1 + Math.exp(-x))),
            smooth("mish()", Tensor::mish, x -> x * Math.tanh(softplus(x))),
            smooth("hardSwish()", Tensor::hardSwish, x -> x * Math.clamp(x + 3, 0, 6) / 6),
            smooth("gelu()", Tensor::gelu, x -> x * (1 + erf(x / Math.sqrt(2))) / 2),
            smooth(
                    "geluTanh()",
                    Tensor::geluTanh,
                    x -> x * (1 + Math.tanh(0.79788456 * (x + 0.044715 * x * x * x))) / 2),
            smooth("elu(0.5)", x -> x.elu(0.5), x -> x > 0 ? x : 0.5 * Math.expm1(x)),
            smooth("leakyRelu(0.25)", x -> x.leakyRelu(0.25), x -> x > 0 ? x : 0.25 * x));

    private static final List<Step> PLAIN = List.of(
            numeric("neg()", Tensor::neg, x -> -x),
            numeric("abs()", Tensor::abs, Math::abs),
            numeric("sign()", Tensor::sign, Math::signum),
            numeric("relu()", Tensor::relu, x -> Math.max(x, 0)),
            Step.of("square()", ROUNDED, Tensor::square, x -> BinarySteps.product(x, x)),
            keeping("floor()", Tensor::floor, Math::floor),
            keeping("ceil()", Tensor::ceil, Math::ceil),
            keeping("round()", Tensor::round, Math::rint),
            keeping("copy()", Tensor::copy, x -> x),
            test("not()", Tensor::not, x -> x == 0),
            test("isNaN()", Tensor::isNaN, Double::isNaN),
            test("isInf()", Tensor::isInf, Double::isInfinite),
            test("isFinite()", Tensor::isFinite, Double::isFinite),
            Step.of("hashBucket(1000)", EXACT, x -> x.hashBucket(1000), x -> {
                Undefined.unless(x.type().isInteger());
                return x.map(I64, one -> Buckets.hash((int) one, 1000));
            }));

    private UnarySteps() {}

    static Step any(Generator random) {
        if (random.chance(0.25)) {
            ElementType type = random.type();
            return Step.of("cast(" + type + ")", EXACT, x -> x.cast(type), x -> x.cast(type));
        }
        return random.oneOf(random.chance(0.5) ? SMOOTH : PLAIN);
    }

    private static Step smooth(String text, UnaryOperator<Tensor> onTensor, DoubleUnaryOperator inJava) {
        return Step.of(text, APPROXIMATE, onTensor, x -> {
            ElementType type = Promotion.fractional(x.type());
            return x.cast(type).map(type, one -> {
                Undefined.unless(!(text.startsWith("gelu") && Double.isInfinite(one)));
                return BinarySteps.inRange(type, inJava.applyAsDouble(one));
            });
        });
    }

    private static Step numeric(String text, UnaryOperator<Tensor> onTensor, DoubleUnaryOperator inJava) {
        return Step.of(text, EXACT, onTensor, x -> x.map(Promotion.numeric(x.type()), inJava));
    }

    private static Step keeping(String text, UnaryOperator<Tensor> onTensor, DoubleUnaryOperator inJava) {
        return Step.of(text, EXACT, onTensor, x -> x.map(x.type(), inJava));
    }

    private static Step test(String text, UnaryOperator<Tensor> onTensor, DoublePredicate inJava) {
        return Step.of(text, EXACT, onTensor, x -> x.map(BOOLEAN, one -> inJava.test(one) ? 1 : 0));
    }

    private static double softplus(double x) {
        return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
    }

    /** By its power series. */
    private static double erf(double x) {
        if (Math.abs(x) > 4.5) {
            return Math.signum(x);
        }
        double sum = 0;
        double term = x;
        for (int n = 1; n < 100; n++) {
            sum += term;
            term *= 2 * x * x / (2 * n + 1);
        }
        return 2 / Math.sqrt(Math.PI) * Math.exp(-x * x) * sum;
    }
}
