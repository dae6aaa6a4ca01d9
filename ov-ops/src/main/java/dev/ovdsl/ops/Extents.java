package dev.ovdsl.ops;

import java.util.Arrays;

/// Checked arithmetic on the sizes of an array's axes.
final class Extents {
    static final long[] SCALAR = {};

    private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

    private Extents() {}

    /// The number of elements. Sizes whose product overflows are refused even beside a zero.
    static long count(long[] dims) {
        long product = 1;
        boolean empty = false;
        for (long dim : dims) {
            if (dim < 0) {
                throw new OvException("the shape " + Arrays.toString(dims) + " has a negative size");
            }
            if (dim == 0) {
                empty = true;
            } else if (Math.multiplyHigh(product, dim) != 0 || product * dim < 0) {
                throw new OvException("the shape " + Arrays.toString(dims) + " has too many elements");
            } else {
                product *= dim;
            }
        }
        return empty ? 0 : product;
    }

    /// The sizes for `length` values: a copy of `shape` or, without one, a vector or a scalar.
    static long[] forValues(int length, long[] shape) {
        if (shape.length == 0) {
            return length == 1 ? SCALAR : new long[] {length};
        }
        return filled(length, shape.clone());
    }

    /// A copy of `shape` that holds `count` elements, with its -1, if any, worked out.
    static long[] reshaped(long count, long[] shape) {
        long[] dims = shape.clone();
        for (int axis = 0; axis < dims.length; axis++) {
            if (dims[axis] == -1) {
                dims[axis] = 1;
                long others = count(dims);
                if (others == 0 || count % others != 0) {
                    throw new OvException(count + " values do not fit the shape " + Arrays.toString(shape));
                }
                dims[axis] = count / others;
                break;
            }
        }
        return filled(count, dims);
    }

    private static long[] filled(long count, long[] dims) {
        if (count(dims) != count) {
            throw new OvException("the shape %s needs %s values, but there are %s"
                    .formatted(Arrays.toString(dims), count(dims), count));
        }
        return dims;
    }

    static int arrayLength(long count) {
        if (count > MAX_ARRAY_LENGTH) {
            throw new OvException(count + " elements are too many for a Java array; slice them first");
        }
        return (int) count;
    }
}
