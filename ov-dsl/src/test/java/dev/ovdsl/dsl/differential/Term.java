package dev.ovdsl.dsl.differential;

import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.F16;

import dev.ovdsl.dsl.differential.Step.Accuracy;
import dev.ovdsl.dsl.differential.Value.Undefined;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A value in a program, with what it should be.
 *
 * @param step how it is computed from its operands; null for an input or a constant
 * @param declared the shape of an input; else null
 * @param samples its value, and then its values under random rounding errors. Their spread is the tolerance, so that
 *     an ill-conditioned program gives no false alarm and an exact one has no slack.
 */
record Term(int id, Step step, List<Term> operands, Shape declared, List<Value> samples) {
    private static final int SAMPLES = 14;

    static Term leaf(int id, Value value, Shape declared) {
        return new Term(id, null, List.of(), declared, Collections.nCopies(SAMPLES, value));
    }

    static Term of(int id, Term first, Step step) {
        var operands = new ArrayList<>(List.of(first));
        operands.addAll(step.others());
        var samples = new ArrayList<Value>();
        var noise = new Random(id);
        for (int sample = 0; sample < SAMPLES; sample++) {
            int chosen = sample;
            List<Value> given =
                    operands.stream().map(one -> one.samples.get(chosen)).toList();
            Value result = step.inJava().apply(given);
            if (step.accuracy() != Accuracy.EXACT && result.type().isFloat()) {
                requireInRange(result);
                result = sample == 0 ? result : withErrors(step, given, result.type(), noise);
            }
            samples.add(sample == 0 ? result : withAnySignOfZero(result, noise));
        }
        return new Term(id, step, operands, null, samples);
    }

    Value value() {
        return samples.getFirst();
    }

    /** How {@code found} is wrong; empty if it is not. */
    String difference(NdArray found) {
        Value wanted = value();
        if (found.type() != wanted.type()
                || !Arrays.equals(found.dims(), wanted.toArray().dims())) {
            return "gives " + found.type() + found.shape() + ", not " + wanted;
        }
        for (int i = 0; i < wanted.data().length; i++) {
            if (!allows(i, found.getDouble(i))) {
                return "gives " + found.getDouble(i) + " at " + i + ", not " + wanted.data()[i];
            }
        }
        return "";
    }

    private boolean allows(int place, double found) {
        double wanted = value().data()[place];
        double spread = 0;
        for (Value sample : samples) {
            double other = sample.data()[place];
            spread = Double.compare(other, wanted) == 0 ? spread : Math.max(spread, Math.abs(other - wanted));
        }
        boolean undecided = value().type().isFloat() ? !Double.isFinite(spread) : spread > 0;
        return undecided || Double.compare(found, wanted) == 0 || Math.abs(found - wanted) <= 4 * spread;
    }

    /** Devices regroup arithmetic and flush tiny numbers, so the very ends of the range are left to the operands. */
    private static void requireInRange(Value result) {
        for (double x : result.data()) {
            Undefined.unless(!Double.isFinite(x) || x == 0 || (Math.abs(x) > 1e-30 && Math.abs(x) < 1e30));
        }
    }

    private static Value withErrors(Step step, List<Value> given, ElementType type, Random noise) {
        double relative = type == BF16 ? 0x1p-6 : type == F16 ? 0x1p-9 : 0x1p-20;
        double absolute = step.accuracy() == Accuracy.APPROXIMATE ? 2 * relative : 0;
        List<Value> near =
                given.stream().map(one -> shaken(one, relative, 0, noise)).toList();
        return shaken(step.inJava().apply(near), relative, type == F16 ? absolute + 0x1p-24 : absolute, noise);
    }

    private static Value shaken(Value value, double relative, double absolute, Random noise) {
        double[] data = Arrays.stream(value.data())
                .map(x -> x * (1 + relative * noise.nextGaussian()) + absolute * noise.nextGaussian())
                // What is lost in the error may also come out as exactly zero.
                .map(x -> Math.abs(x) < absolute / 2 ? 0 : x)
                .toArray();
        return value.type().isFloat() ? new Value(value.type(), value.dims(), data) : value;
    }

    private static Value withAnySignOfZero(Value value, Random noise) {
        double[] data = Arrays.stream(value.data())
                .map(x -> x == 0 && noise.nextBoolean() ? -x : x)
                .toArray();
        return value.type().isFloat() ? new Value(value.type(), value.dims(), data) : value;
    }
}
