package dev.ovdsl.ops.opset.reduction;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An op that combines the elements along some axes.
public interface ReduceOp extends SingleOutputOp {
    /// The input.
    Output data();

    /// The axes to reduce; none leaves the input as it is.
    Output axes();

    /// Whether the reduced axes stay, with size 1.
    boolean keepDims();

    /// Whether reducing no elements has a result.
    default boolean hasIdentity() {
        return true;
    }

    /// The reduction of integer elements, of which there is at least one; null if this op does not say.
    default @Nullable Dim reduce(List<Dim> elements) {
        return null;
    }

    @Override
    default TensorType infer() {
        Shape shape = data().shape();
        if (!shape.hasRank()) {
            return data().tensorType();
        }
        boolean[] reduced = Reductions.mask(axes(), shape.rank());
        if (reduced == null) {
            return data().tensorType()
                    .with(Reductions.overUnknownAxes(shape, axes().shape().elements(), keepDims()));
        }
        var dims = new ArrayList<Dim>();
        for (int axis = 0; axis < shape.rank(); axis++) {
            if (!reduced[axis]) {
                dims.add(shape.dim(axis));
            } else if (shape.dim(axis).is(0) && !hasIdentity()) {
                throw Problem.of("axis %d is empty, and this reduction has no result for no elements", axis);
            } else if (keepDims()) {
                dims.add(Dim.ONE);
            }
        }
        return data().tensorType().with(Shape.ofDims(dims));
    }

    @Override
    default @Nullable List<Dim> values(TensorType type) {
        List<Dim> elements = data().values();
        boolean[] reduced =
                elements == null ? null : Reductions.mask(axes(), data().shape().rank());
        if (elements == null || elements.isEmpty() || reduced == null) {
            return null;
        }
        var values = new ArrayList<Dim>();
        for (List<Dim> group : Reductions.groups(elements, data().shape().toLongArray(), reduced)) {
            Dim value = reduce(group);
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        return values;
    }
}
