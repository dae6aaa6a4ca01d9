package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.ops.NdArray;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;

/// Makes the f32 values of a weight that has no file, from a seeded source of random numbers.
@FunctionalInterface
public interface Initializer {
    /// The values for a weight of this shape.
    NdArray create(Random random, long... shape);

    /// The same value everywhere.
    static Initializer constant(double value) {
        return (_, shape) -> fill(shape, () -> value);
    }

    /// Normally distributed about 0.
    static Initializer normal(double deviation) {
        return (random, shape) -> fill(shape, () -> deviation * random.nextGaussian());
    }

    /// Evenly spread from `low` up to `high`.
    static Initializer uniform(double low, double high) {
        return (random, shape) -> fill(shape, () -> low + (high - low) * random.nextFloat());
    }

    /// Normally distributed so that a layer keeps the scale of its input. The first axis counts the outputs.
    static Initializer scaled() {
        return (random, shape) -> {
            long inputs = Arrays.stream(shape).skip(1).reduce(1, (a, b) -> a * b);
            return normal(1 / Math.sqrt((double) Math.max(inputs, 1))).create(random, shape);
        };
    }

    private static NdArray fill(long[] shape, DoubleSupplier next) {
        NdArray array = NdArray.allocate(F32, shape);
        for (long i = 0; i < array.size(); i++) {
            array.bytes().setAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, i, (float) next.getAsDouble());
        }
        return array;
    }
}
