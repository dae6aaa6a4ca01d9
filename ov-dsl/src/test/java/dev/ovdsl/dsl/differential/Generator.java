package dev.ovdsl.dsl.differential;

import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I16;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.I8;
import static dev.ovdsl.ops.ElementType.U16;
import static dev.ovdsl.ops.ElementType.U32;
import static dev.ovdsl.ops.ElementType.U8;

import com.google.common.primitives.Ints;
import dev.ovdsl.dsl.differential.Value.Undefined;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Makes the program for a seed: a chain of steps, whose further operands are new or earlier values. */
final class Generator {
    private static final List<ElementType> TYPES = List.of(
            F32, F32, F32, F32, F32, F32, I32, I32, I32, I32, I64, I64, BOOLEAN, U8, I8, I16, U16, U32, F16, BF16);
    private static final List<Double> EXTREME_FLOATS = List.of(
            Double.NaN, Double.NaN, 1 / 0.0, -1 / 0.0, 0.0, 0.5, -2.5, 41.0, 100.0, -100.0, 1e-6, 1e9, -3e38, 3e38);
    private static final List<Integer> EXTREME_INTEGERS = List.of(
            Integer.MAX_VALUE, Integer.MIN_VALUE, (1 << 24) + 1, 1 << 24, -(1 << 24) - 1, 255, 127, -128, 32767, -1);

    /** What OpenVINO's passes look for in a constant. */
    private static final List<Double> PLAIN_NUMBERS = List.of(0.0, 0.0, 1.0, 1.0, -1.0, 2.0, 0.5);

    /** How often each family of steps is drawn: unary, binary, along axes, shaping and indexing. */
    private static final List<String> MIXES =
            List.of("uubbbbaasi", "uubbbbaasi", "ubbbbbbbba", "bbaassssii", "bassssiiii");

    private final SplittableRandom random;
    private final List<Term> terms = new ArrayList<>();
    private final double constants;
    private final double dynamic;
    private final double extremes;
    private final double plain;
    private final double singletons;
    private final String mix;

    private Generator(long seed) {
        random = new SplittableRandom(seed);
        constants = oneOf(List.of(0.0, 0.3, 0.3, 0.5, 0.5, 1.0));
        dynamic = oneOf(List.of(0.0, 0.5, 1.0));
        extremes = oneOf(List.of(0.0, 0.2, 0.6));
        plain = oneOf(List.of(0.0, 0.2, 0.6));
        singletons = oneOf(List.of(0.0, 0.0, 0.4));
        mix = oneOf(MIXES);
    }

    static Term program(long seed) {
        var generator = new Generator(seed);
        Term last = generator.leaf(generator.type(), generator.dims(generator.below(5)));
        for (int left = 2 + generator.below(6); left > 0; ) {
            try {
                last = generator.add(Term.of(generator.terms.size() + 100 * left, last, generator.step(last.value())));
                left--;
            } catch (Undefined _) {
                // Another step may have an answer.
            }
        }
        return last;
    }

    private Step step(Value x) {
        return switch (mix.charAt(below(mix.length()))) {
            case 'u' -> UnarySteps.any(this);
            case 'b' -> BinarySteps.any(this, x);
            case 'a' -> AxisSteps.any(this, x);
            case 's' -> ShapeSteps.any(this, x);
            default -> IndexSteps.any(this, x);
        };
    }

    int below(int limit) {
        Undefined.unless(limit > 0);
        return random.nextInt(limit);
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** A place among {@code count}, as counted from the start or from the end. */
    int spelled(int place, int count) {
        return chance(0.3) ? place - count : place;
    }

    int[] permutation(int count) {
        var places = new ArrayList<>(IntStream.range(0, count).boxed().toList());
        Collections.shuffle(places, random);
        return Ints.toArray(places);
    }

    ElementType type() {
        return oneOf(TYPES);
    }

    /** Sizes over 16 reach the plugin's vector loops as well as their tails. */
    int[] dims(int rank) {
        return IntStream.range(0, rank)
                .map(axis -> chance(0.05) ? 0 : chance(0.15) && axis == rank - 1 ? 19 : 1 + below(4))
                .map(size -> chance(singletons) ? 1 : size)
                .toArray();
    }

    /** Another operand for {@code x}: mostly of its type, and of a shape that broadcasts with it. */
    Term partner(Value x) {
        if (chance(0.2)) {
            return earlier();
        }
        int[] tail = chance(0.1)
                ? Value.splice(x.dims(), 0, 0, dims(1))
                : Arrays.copyOfRange(x.dims(), chance(0.5) ? 0 : below(x.rank() + 1), x.rank());
        IntUnaryOperator stretched = size -> chance(0.15 + singletons) ? 1 : size == 1 && chance(0.2) ? 3 : size;
        return leaf(typeNear(x), Arrays.stream(tail).map(stretched).toArray());
    }

    Term earlier() {
        return oneOf(terms);
    }

    ElementType typeNear(Value x) {
        return chance(0.85) ? x.type() : type();
    }

    Term leaf(ElementType type, int[] dims) {
        double only = element(type);
        return leaf(type, dims, chance(plain) ? () -> only : () -> element(type));
    }

    Term leaf(ElementType type, int[] dims, DoubleSupplier element) {
        List<Dim> sizes = Arrays.stream(dims)
                .mapToObj(size -> chance(dynamic) ? open(size) : Dim.of(size))
                .toList();
        Value value = Value.of(type, dims, _ -> element.getAsDouble());
        return add(Term.leaf(terms.size(), value, chance(constants) ? null : Shape.ofDims(sizes)));
    }

    private Dim open(int size) {
        return switch (below(8)) {
            case 0 -> Dim.between(below(size + 1), size + below(3));
            case 1, 2 -> Dim.named("n" + size);
            default -> Dim.UNKNOWN;
        };
    }

    double element(ElementType type) {
        if (chance(plain)) {
            double number = oneOf(PLAIN_NUMBERS);
            return Value.fit(type, type.isSigned() ? number : Math.abs(number));
        }
        if (type.isFloat()) {
            double usual = chance(0.4) ? below(9) - 4 : random.nextGaussian() * 3;
            return Value.fit(type, chance(extremes) ? oneOf(EXTREME_FLOATS) : usual);
        }
        int value = !chance(extremes) ? below(13) - 4 : chance(0.6) ? oneOf(EXTREME_INTEGERS) : random.nextInt();
        return Value.fit(type, type == BOOLEAN ? value & 1 : type == U32 ? value & Integer.MAX_VALUE : value);
    }

    private Term add(Term term) {
        terms.add(term);
        return term;
    }
}
