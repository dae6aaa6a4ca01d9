package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.UnaryOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes each of `updates` into a copy of `data`: at its own place, but for its index along `axis`.
///
/// @param indices of the rank of `data` and the shape of `updates`; negative ones count from the end
/// @param reduction how the values that meet at one place are combined
/// @param useInitVal whether the element of `data` at that place takes part in the reduction
@Op(opset = 12, alsoReads = 3)
public record ScatterElementsUpdate(
        Output data,
        @In(INDEX) Output indices,
        Output updates,
        @In(value = INDEX, maxRank = 1) Output axis,
        @Default("none") Reduction reduction,
        @Default("true") boolean useInitVal)
        implements UnaryOp {
    /// How values are combined. `NONE` replaces.
    public enum Reduction {
        NONE,
        SUM,
        PROD,
        MIN,
        MAX,
        MEAN
    }

    @Override
    public void validate() {
        Shape shape = data.shape();
        Shape places = indices.shape();
        require(reduction != Reduction.MEAN || data.type() != ElementType.BOOLEAN, "booleans have no mean");
        require(!shape.hasRank() || places.canHaveRank(shape.rank()), "indices must have the rank of data");
        Indices.checkUpdates(updates, places);
        Long along = Axes.single(axis, "axis");
        if (along == null || !shape.hasRank()) {
            return;
        }
        Indices.check(indices, shape.dim(along), along);
        for (int other = 0; other < shape.rank(); other++) {
            boolean fits = other == shape.axis(along)
                    || places.dim(other).min() <= shape.dim(other).max();
            require(fits, "indices is larger than data along axis %d", other);
        }
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return reduction == Reduction.NONE ? Indices.scattered(data, indices, updates) : null;
    }
}
