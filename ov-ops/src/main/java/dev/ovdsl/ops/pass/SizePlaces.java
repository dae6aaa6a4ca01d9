package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gather;
import static dev.ovdsl.ops.opset.shape.ShapeOps.assumeShape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;

import com.google.common.primitives.Longs;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Where the run-time sizes of a node's outputs can be read without running it.
final class SizePlaces {
    private final Map<String, Place> places = new HashMap<>();
    private final Node probe;

    private record Place(Output tensor, int axis) {}

    /// Once every size of the inputs has a name, inference tells which of them the outputs have.
    SizePlaces(Node node) {
        probe = node.withInputs(node.inputs().stream().map(this::named).toList());
    }

    /// The size of an output on an axis, as a vector of one; null unless it is static or the size of an input.
    @Nullable
    Output find(int output, int axis) {
        Dim size = probe.outputs().get(output).shape().dim(axis);
        if (size.isStatic()) {
            return constant(new long[] {size.value()});
        }
        Place place = places.get(size.name());
        return place == null ? null : size(place.tensor, place.axis);
    }

    /// The size of an axis, as a vector of one.
    static Output size(Output tensor, long axis) {
        return gather(shapeOf(tensor), new long[] {tensor.shape().axis(axis)}, 0);
    }

    /// The sizes of `tensor`, with those on the `changed` axes replaced.
    static Output sizes(Output tensor, IntPredicate changed, UnaryOperator<Output> replacement) {
        return concat(
                IntStream.range(0, tensor.shape().rank())
                        .mapToObj(
                                axis -> changed.test(axis) ? replacement.apply(size(tensor, axis)) : size(tensor, axis))
                        .toList(),
                0);
    }

    static Output zeros(ElementType type, Output sizes) {
        long[] known = sizes.longs();
        return known != null && Longs.contains(known, 0)
                ? Constant.of(NdArray.allocate(type, known))
                : broadcast(Constant.of(NdArray.allocate(type)), sizes);
    }

    /// `value` with what is known of the shape of the one that it stands for.
    static Output like(Output value, Output original) {
        return value.shape().equals(original.shape()) ? value : assumeShape(value, original.shape());
    }

    private Output named(Output input) {
        Shape shape = input.shape();
        for (int axis = 0; shape.hasRank() && axis < shape.rank(); axis++) {
            Dim size = shape.dim(axis);
            if (!size.isStatic()) {
                String name = size.name();
                if (name == null) {
                    name = "$size" + places.size();
                    shape = shape.with(axis, size.withName(name));
                }
                places.putIfAbsent(name, new Place(input, axis));
            }
        }
        return shape.equals(input.shape()) ? input : assumeShape(input, shape);
    }
}
