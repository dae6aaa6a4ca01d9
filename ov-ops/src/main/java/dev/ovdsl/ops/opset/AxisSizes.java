package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Matches the inputs of an op against layouts such as `[batch, boxes, 4]`, and collects what they tell of each size.
public final class AxisSizes {
    private final Map<String, Dim> sizes = new HashMap<>();

    /// Starts with nothing known.
    public AxisSizes() {}

    /// States the size that a label stands for, such as one that an attribute gives.
    public AxisSizes let(String label, Dim size) {
        sizes.put(label, size);
        return this;
    }

    /// States the size that a label stands for.
    public AxisSizes let(String label, long size) {
        return let(label, Dim.of(size));
    }

    /// Requires an input to have a layout. One that is left out or has an unknown rank passes.
    ///
    /// @param layout for each axis an `Integer`, or a label; axes with the same label have the same size
    public AxisSizes match(String name, @Nullable Output input, Object... layout) {
        if (input == null || !input.shape().hasRank()) {
            return this;
        }
        Shape shape = input.shape();
        require(shape.rank() == layout.length, "%s must be %s, not %s", name, List.of(layout), shape);
        for (int axis = 0; axis < layout.length; axis++) {
            if (layout[axis] instanceof Integer size) {
                require(shape.dim(axis).canBe(size), "%s must be %s, not %s", name, List.of(layout), shape);
            } else {
                String label = layout[axis].toString();
                Dim merged = get(label).merge(shape.dim(axis));
                if (merged == null) {
                    throw Problem.of(
                            "%s must be %s with %s = %s, not %s", name, List.of(layout), label, get(label), shape);
                }
                sizes.put(label, merged);
            }
        }
        return this;
    }

    /// All that is known of a label's size.
    public Dim get(String label) {
        return sizes.getOrDefault(label, Dim.UNKNOWN);
    }

    /// The shape whose axes have these labels.
    public Shape shape(String... labels) {
        return Shape.ofDims(Arrays.stream(labels).map(this::get).toList());
    }
}
