package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.UnaryOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives `data` with the slices at `indices` along one axis replaced.
///
/// @param indices counted from 0; they cannot be negative
/// @param updates of the shape that [Gather] would give for these indices
@Op(opset = 3)
public record ScatterUpdate(
        Output data,
        @In(INDEX) Output indices,
        Output updates,
        @In(value = INDEX, maxRank = 1) Output axis) implements UnaryOp {
    @Override
    public void validate() {
        Long along = Axes.single(axis, "axis");
        Shape shape = data.shape();
        for (long index : Indices.known(indices)) {
            require(index >= 0, "the index %d is negative, and this op counts only from 0", index);
        }
        if (along != null) {
            Indices.check(indices, shape.dim(along), along);
        }
        if (shape.hasRank() && indices.shape().hasRank()) {
            Shape places = Indices.alongAxis(shape, indices.shape(), shape.axis(along == null ? 0 : along), 0);
            Indices.checkUpdates(updates, along == null ? Shape.ofRank(places.rank()) : places);
        }
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return Indices.scattered(data, indices, updates);
    }
}
