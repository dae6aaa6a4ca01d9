package dev.ovdsl.ops.opset.control;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;

/// How a loop walks along an axis, taking or giving one part a trip.
///
/// @param start the first position; negative counts from the end
/// @param end the last position, included; negative counts from the end
/// @param stride the step between parts; negative to walk backwards
/// @param partSize the size of a part along the axis
public record Slicing(int axis, long start, long end, long stride, long partSize) {
    /// Checks the stride and the size of a part.
    public Slicing {
        Problem.require(stride != 0 && partSize > 0, "a slicing needs a stride other than 0 and parts of 1 or more");
    }

    /// The whole axis from its start, one entry a trip.
    public static Slicing forwards(int axis) {
        return new Slicing(axis, 0, -1, 1, 1);
    }

    /// The whole axis from its end, one entry a trip.
    public static Slicing backwards(int axis) {
        return new Slicing(axis, -1, 0, -1, 1);
    }

    Shape part(Shape whole) {
        return whole.with(axis, Dim.of(partSize));
    }

    Dim trips(Shape whole) {
        Dim size = whole.dim(axis);
        if ((start == 0 && end == -1) || (start == -1 && end == 0)) {
            return size.floorDiv(partSize);
        }
        return size.isStatic()
                ? Dim.of((Math.abs(position(end, size.value()) - position(start, size.value())) + 1) / partSize)
                : Dim.UNKNOWN;
    }

    Shape joined(Shape part, Dim trips) {
        Shape vector = part.equals(Shape.SCALAR) ? Shape.ofSizes(1) : part;
        return vector.with(axis, vector.dim(axis).times(trips));
    }

    private static long position(long index, long size) {
        return Math.clamp(index < 0 ? index + size : index, 0, Math.max(size - 1, 0));
    }
}
