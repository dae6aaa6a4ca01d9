package dev.ovdsl.dsl.differential;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A tensor in plain Java. A double holds every element that a device can. */
record Value(ElementType type, int[] dims, double[] data) {
    /** The answer is not defined, or is beyond a limit in docs/trust.md, so the generator tries another step. */
    static final class Undefined extends RuntimeException {
        private static final long serialVersionUID = 1;

        static void unless(boolean defined) {
            if (!defined) {
                throw new Undefined();
            }
        }
    }

    static Value of(ElementType type, int[] dims, ToDoubleFunction<int[]> element) {
        var data = new double[size(dims)];
        Undefined.unless(data.length <= 2000 && dims.length <= 5);
        Arrays.setAll(data, flat -> fit(type, element.applyAsDouble(index(flat, dims))));
        return new Value(type, dims, data);
    }

    static int size(int[] dims) {
        return Arrays.stream(dims).reduce(1, (a, b) -> a * b);
    }

    static int[] index(int flat, int[] dims) {
        var index = new int[dims.length];
        for (int axis = dims.length - 1, rest = flat; axis >= 0; rest /= dims[axis--]) {
            index[axis] = rest % dims[axis];
        }
        return index;
    }

    static int[] with(int[] values, int place, int value) {
        int[] changed = values.clone();
        changed[place] = value;
        return changed;
    }

    /** {@code values} with {@code count} entries from {@code place} on replaced by {@code others}. */
    static int[] splice(int[] values, int place, int count, int... others) {
        IntStream start = IntStream.concat(Arrays.stream(values, 0, place), Arrays.stream(others));
        return IntStream.concat(start, Arrays.stream(values, place + count, values.length))
                .toArray();
    }

    static int[] broadcast(int[] a, int[] b) {
        if (a.length < b.length) {
            return broadcast(b, a);
        }
        int[] both = a.clone();
        for (int i = 0, axis = a.length - b.length; i < b.length; i++, axis++) {
            Undefined.unless(a[axis] == b[i] || a[axis] == 1 || b[i] == 1);
            both[axis] = a[axis] == 1 ? b[i] : a[axis];
        }
        return both;
    }

    int rank() {
        return dims.length;
    }

    /** The element at an index into any shape that this one broadcasts to. */
    double at(int... index) {
        int flat = 0;
        for (int axis = 0; axis < rank(); axis++) {
            flat = flat * dims[axis] + (dims[axis] == 1 ? 0 : index[index.length - rank() + axis]);
        }
        return data[flat];
    }

    /** The elements along an axis, through {@code index}. */
    double[] line(int[] index, int axis) {
        return IntStream.range(0, dims[axis])
                .mapToDouble(i -> at(with(index, axis, i)))
                .toArray();
    }

    Value map(ElementType target, DoubleUnaryOperator function) {
        return of(target, dims, index -> function.applyAsDouble(at(index)));
    }

    Value cast(ElementType target) {
        return map(target, x -> {
            Undefined.unless(
                    !type.isFloat() || !target.isInteger() || (Math.abs(x) < 0x1p31 && target.holds((long) x)));
            return x;
        });
    }

    Value reshape(int... shape) {
        return new Value(type, shape, data);
    }

    /** A tensor whose every element comes from the place in this one that {@code source} names. */
    Value pick(int[] shape, UnaryOperator<int[]> source) {
        return of(type, shape, index -> at(source.apply(index)));
    }

    NdArray toArray() {
        return NdArray.of(data, data.length)
                .cast(type)
                .reshape(Arrays.stream(dims).asLongStream().toArray());
    }

    /** Rounds a float and wraps an integer. */
    static double fit(ElementType type, double x) {
        return switch (type) {
            case BOOLEAN -> x != 0 ? 1 : 0;
            case I8 -> (byte) (long) x;
            case U8 -> (long) x & 0xff;
            case I16 -> (short) (long) x;
            case U16 -> (long) x & 0xffff;
            case I32 -> (int) (long) x;
            case I64, U32 -> {
                Undefined.unless((long) x == (int) x && type.holds((long) x));
                yield (long) x;
            }
            case F16 -> Float.float16ToFloat(Float.floatToFloat16((float) x));
            case BF16 -> {
                int bits = Float.floatToIntBits((float) x);
                yield Float.intBitsToFloat((bits + 0x7fff + (bits >> 16 & 1)) & 0xffff0000);
            }
            default -> (float) x;
        };
    }

    @Override
    public String toString() {
        return type + Arrays.toString(dims) + " " + Arrays.toString(Arrays.copyOf(data, Math.min(data.length, 12)));
    }
}
