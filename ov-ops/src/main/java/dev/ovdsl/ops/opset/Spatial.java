package dev.ovdsl.ops.opset;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;

/// Rules for tensors laid out as `[batch, channels, spatial axes...]`, and for inputs that hold their sizes.
public final class Spatial {
    private Spatial() {}

    /// The axes after the batch and the channels.
    public static Shape of(Shape shape) {
        return after(2, shape);
    }

    /// All but the first `count` axes. An unknown rank stays unknown.
    public static Shape after(int count, Shape shape) {
        return shape.hasRank() ? shape.slice(count, shape.rank()) : shape;
    }

    /// The type of `data` with other channels and spatial sizes.
    public static TensorType like(Output data, Dim channels, Shape spatial) {
        return data.tensorType().with(Shape.of(data.shape().dim(0), channels).concat(spatial));
    }

    /// What is known of the sizes that the vector `input` holds, one for each axis of `replaced`.
    public static Shape sizesIn(Output input, String name, Shape replaced) {
        if (!replaced.hasRank()) {
            return Values.shape(input, name);
        }
        return Shape.ofDims(Entries.of(input, replaced.rank(), name).stream()
                .map(size -> Entries.atLeast(size, 0, name))
                .toList());
    }

    /// The part of `size` that is 1 or more, under the same name.
    public static Dim positive(Dim size, String name) {
        return Entries.atLeast(size, 1, name);
    }

    /// Checks that a count is 1 or more.
    public static Dim positive(long count, String name) {
        return positive(Dim.of(count), name);
    }
}
