package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import java.util.List;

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
        Dim count = input.shape().dim(0);
        if (replaced.hasRank()) {
            require(count.canBe(replaced.rank()), "%s must hold %d sizes, not %s", name, replaced.rank(), count);
            count = Dim.of(replaced.rank());
        }
        List<Dim> values = input.values();
        if (values == null) {
            return count.isStatic() ? Shape.ofRank(count.value()) : Shape.UNKNOWN_RANK;
        }
        return Shape.ofDims(values.stream()
                .map(value -> orFail(value.merge(Dim.UNKNOWN), "%s holds a negative size (%s)", name, value))
                .toList());
    }

    /// The part of `size` that is 1 or more, under the same name.
    public static Dim positive(Dim size, String name) {
        return orFail(size.merge(Dim.between(1, Dim.UNBOUNDED)), "%s must be at least 1, not %s", name, size);
    }

    /// Checks that a count is 1 or more.
    public static Dim positive(long count, String name) {
        return positive(Dim.of(count), name);
    }
}
