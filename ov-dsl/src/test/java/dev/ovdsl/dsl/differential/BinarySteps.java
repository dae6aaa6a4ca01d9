package dev.ovdsl.dsl.differential;

import static dev.ovdsl.dsl.differential.Step.Accuracy.APPROXIMATE;
import static dev.ovdsl.dsl.differential.Step.Accuracy.EXACT;
import static dev.ovdsl.dsl.differential.Step.Accuracy.ROUNDED;
import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;

import dev.ovdsl.dsl.Promotion;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.differential.Step.Accuracy;
import dev.ovdsl.dsl.differential.Value.Undefined;
import dev.ovdsl.ops.ElementType;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;

/** The elementwise calls with two or three operands. */
final class BinarySteps {
    private record Call(
            String name,
            Accuracy accuracy,
            BiFunction<Tensor, Object, Tensor> onTensor,
            BinaryOperator<Value> inJava) {}

    private interface Relation {
        boolean holds(double a, double b);
    }

    private static final List<Call> ARITHMETIC = List.of(
            new Call("add", ROUNDED, Tensor::add, BinarySteps::sum),
            new Call("radd", ROUNDED, Tensor::radd, BinarySteps::sum),
            new Call("sub", ROUNDED, Tensor::sub, numeric((a, b) -> a - b, (a, b) -> a - b)),
            new Call("rsub", ROUNDED, Tensor::rsub, numeric((a, b) -> b - a, (a, b) -> b - a)),
            new Call("mul", ROUNDED, Tensor::mul, BinarySteps::product),
            new Call("rmul", ROUNDED, Tensor::rmul, BinarySteps::product),
            new Call("div", ROUNDED, Tensor::div, BinarySteps::quotient),
            new Call("rdiv", ROUNDED, Tensor::rdiv, (a, b) -> quotient(b, a)),
            new Call("floorDiv", ROUNDED, Tensor::floorDiv, numeric(BinarySteps::floorDiv, dividing(Math::floorDiv))),
            new Call("mod", ROUNDED, Tensor::mod, numeric(BinarySteps::mod, dividing(Math::floorMod))),
            new Call("pow", APPROXIMATE, Tensor::pow, numeric(BinarySteps::power, BinarySteps::wholePower)),
            new Call("maximum", EXACT, Tensor::maximum, BinarySteps::larger),
            new Call("minimum", EXACT, Tensor::minimum, BinarySteps::smaller),
            new Call("fillNaN", EXACT, Tensor::fillNaN, (a, b) -> choose(a.map(BOOLEAN, x -> x == x ? 0 : 1), b, a)));

    private static final List<Call> RELATIONS = List.of(
            relation("equal", Tensor::equal, (a, b) -> a == b),
            relation("notEqual", Tensor::notEqual, (a, b) -> a != b),
            relation("less", Tensor::less, (a, b) -> a < b),
            relation("lessEqual", Tensor::lessEqual, (a, b) -> a <= b),
            relation("greater", Tensor::greater, (a, b) -> a > b),
            relation("greaterEqual", Tensor::greaterEqual, (a, b) -> a >= b),
            logic("and", Tensor::and, (a, b) -> a * b),
            logic("or", Tensor::or, Double::sum),
            logic("xor", Tensor::xor, (a, b) -> a - b));

    private BinarySteps() {}

    static Step any(Generator random, Value x) {
        if (random.chance(0.12)) {
            return random.chance(0.6) ? where(random, x) : clamp(random, x);
        }
        Call call = random.oneOf(random.chance(0.8) ? ARITHMETIC : RELATIONS);
        if (random.chance(0.6)) {
            return Step.of(call.name + "(%s)", call.accuracy, random.partner(x), call.onTensor::apply, call.inJava);
        }
        Number number = number(random, x);
        return Step.of(
                call.name + "(" + number + ")",
                call.accuracy,
                tensor -> call.onTensor.apply(tensor, number),
                value -> call.inJava.apply(value, literal(value, number)));
    }

    static Value sum(Value a, Value b) {
        return numeric(Double::sum, Long::sum).apply(a, b);
    }

    static Value product(Value a, Value b) {
        return numeric((x, y) -> x * y, (x, y) -> x * y).apply(a, b);
    }

    /** Whether a float result overflows or underflows depends on how a device groups the arithmetic. */
    static double inRange(ElementType type, double result) {
        double rounded = Value.fit(type, result);
        Undefined.unless(Double.isInfinite(rounded) == Double.isInfinite(result) && (rounded == 0) == (result == 0));
        return result;
    }

    private static Step where(Generator random, Value x) {
        List<Term> others = List.of(random.partner(x), random.partner(x));
        if (x.type() == BOOLEAN) {
            return new Step(
                    "where(%s, %s)",
                    EXACT,
                    List.of(others.getFirst(), random.leaf(random.type(), x.dims())),
                    t -> t.get(0).where(t.get(1), t.get(2)),
                    v -> choose(v.get(0), v.get(1), v.get(2)));
        }
        return new Step(
                "asThenOf(%s.where(_, %s))",
                EXACT,
                others,
                t -> Tensor.where(t.get(1), t.get(0), t.get(2)),
                v -> choose(v.get(1), v.get(0), v.get(2)));
    }

    private static Step clamp(Generator random, Value x) {
        Number low = number(random, x);
        Number high = number(random, x);
        Undefined.unless(low.doubleValue() <= high.doubleValue() && low.getClass() == high.getClass());
        return Step.of(
                "clamp(" + low + ", " + high + ")",
                EXACT,
                tensor -> tensor.clamp(low, high),
                value -> smaller(larger(value, literal(value, low)), literal(value, high)));
    }

    private static Number number(Generator random, Value x) {
        if (x.type().isFloat() || random.chance(0.1)) {
            return random.element(x.type().isFloat() ? x.type() : F32);
        }
        return (int) random.element(Promotion.numeric(x.type()));
    }

    private static Value literal(Value other, Number number) {
        ElementType type = Promotion.withLiteral(other.type(), number instanceof Double ? F32 : I32);
        return Value.of(type, new int[0], _ -> number.doubleValue());
    }

    private static Value choose(Value condition, Value then, Value otherwise) {
        ElementType type = Promotion.of(then.type(), otherwise.type());
        int[] dims = Value.broadcast(condition.dims(), Value.broadcast(then.dims(), otherwise.dims()));
        return Value.of(type, dims, index -> condition.at(index) != 0 ? then.at(index) : otherwise.at(index));
    }

    private static Value larger(Value a, Value b) {
        return zip(a, b, Promotion::numeric, Math::max);
    }

    private static Value smaller(Value a, Value b) {
        return zip(a, b, Promotion::numeric, Math::min);
    }

    private static Value quotient(Value a, Value b) {
        ElementType type = Promotion.fractional(Promotion.of(a.type(), b.type()));
        return zip(a, b, _ -> type, (x, y) -> {
            // The CPU multiplies by the reciprocal, and flushes it to zero.
            Undefined.unless(!Double.isFinite(y) || Math.abs(y) <= 0x1p126);
            return inRange(type, x / y);
        });
    }

    private static BinaryOperator<Value> numeric(DoubleBinaryOperator floats, LongBinaryOperator integers) {
        return (a, b) -> {
            ElementType type = Promotion.numeric(Promotion.of(a.type(), b.type()));
            return zip(a, b, _ -> type, (x, y) -> {
                if (type.isFloat()) {
                    return inRange(type, floats.applyAsDouble(x, y));
                }
                long result = integers.applyAsLong((long) x, (long) y);
                return type == I32 ? (int) result : result;
            });
        };
    }

    private static Call relation(String name, BiFunction<Tensor, Object, Tensor> onTensor, Relation relation) {
        DoubleBinaryOperator truth = (x, y) -> relation.holds(x, y) ? 1 : 0;
        return new Call(
                name,
                EXACT,
                onTensor,
                (a, b) -> zip(a, b, Promotion::numeric, truth).cast(BOOLEAN));
    }

    private static Call logic(String name, BiFunction<Tensor, Object, Tensor> onTensor, DoubleBinaryOperator truth) {
        return new Call(name, EXACT, onTensor, (a, b) -> zip(a.cast(BOOLEAN), b.cast(BOOLEAN), type -> type, truth));
    }

    private static Value zip(Value a, Value b, UnaryOperator<ElementType> rule, DoubleBinaryOperator function) {
        ElementType type = rule.apply(Promotion.of(a.type(), b.type()));
        Value left = a.cast(type);
        Value right = b.cast(type);
        if (left.data().length == 0) {
            // A constant that would be refused is refused even beside nothing.
            right.map(type, y -> function.applyAsDouble(1, y));
        }
        return Value.of(
                type, Value.broadcast(a.dims(), b.dims()), i -> function.applyAsDouble(left.at(i), right.at(i)));
    }

    /** A constant zero divisor is refused, and the generator does not know which values are constant. */
    private static LongBinaryOperator dividing(LongBinaryOperator division) {
        return (a, b) -> {
            Undefined.unless(b != 0);
            return division.applyAsLong(a, b);
        };
    }

    private static double mod(double a, double b) {
        Undefined.unless(!(Math.abs(a / b) > 0x1p40) || Double.isInfinite(a / b));
        double rest = a % b;
        return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
    }

    private static double floorDiv(double a, double b) {
        if (Double.isInfinite(b) && Double.isFinite(a)) {
            return mod(a, b) == a ? 0 : -1;
        }
        return b == 0 ? a / b : Math.rint((a - mod(a, b)) / b);
    }

    /** C's {@code pow}, which NumPy calls. */
    private static double power(double base, double exponent) {
        // NumPy takes a square root for a scalar exponent of a half, and so has two answers.
        Undefined.unless(base != Double.NEGATIVE_INFINITY || Math.abs(exponent) != 0.5);
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    /** Wraps at 32 bits, but keeps a sign of the overflow for the types that must not. */
    private static long wholePower(long base, long exponent) {
        Undefined.unless(exponent >= 0);
        int wrapped = BigInteger.valueOf(base)
                .modPow(BigInteger.valueOf(exponent), BigInteger.TWO.pow(32))
                .intValue();
        return Math.abs(Math.pow(base, exponent)) < 0x1p31 ? wrapped : wrapped + (1L << 40);
    }
}
