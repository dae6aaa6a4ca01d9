package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import org.jspecify.annotations.Nullable;

/// Rules for axes, given as attributes or as inputs. A negative axis counts from the end.
public final class Axes {
    private Axes() {}

    /// Checks an axis against a shape, if the rank is known.
    public static void check(Shape shape, long axis) {
        if (shape.hasRank()) {
            shape.axis(axis);
        }
    }

    /// The axes counted from the start, in the order given. Each must be in range; they may repeat.
    public static int[] normalize(long[] axes, int rank) {
        int[] places = new int[axes.length];
        for (int i = 0; i < axes.length; i++) {
            require(axes[i] >= -rank && axes[i] < rank, "axis %d is out of range for rank %d", axes[i], rank);
            places[i] = (int) (axes[i] < 0 ? axes[i] + rank : axes[i]);
        }
        return places;
    }

    /// Like [#normalize], and no axis may repeat.
    public static int[] distinct(long[] axes, int rank) {
        int[] places = normalize(axes, rank);
        boolean[] seen = new boolean[rank];
        for (int place : places) {
            require(!seen[place], "axis %d is given twice", place);
            seen[place] = true;
        }
        return places;
    }

    /// The value of an input that holds exactly one integer, such as an axis or a count; null until run time.
    public static @Nullable Long single(Output input, String name) {
        require(input.shape().elements().canBe(1), "%s must hold one number, not %s", name, input.shape());
        long[] values = input.longs();
        return values == null ? null : values[0];
    }
}
