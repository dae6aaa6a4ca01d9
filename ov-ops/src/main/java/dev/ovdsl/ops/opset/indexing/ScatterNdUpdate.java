package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes `updates` into a copy of `data`, at the elements or slices that tuples of indices point to.
///
/// @param indices its last axis holds the tuples; negative indices count from the end
/// @param updates of the shape that [GatherNd] would give for these indices
/// @param reduction how an update is combined with what is there
@Op(name = "ScatterNDUpdate", opset = 15, alsoReads = 4)
public record ScatterNdUpdate(
        Output data,
        @In(value = I32_OR_I64, variable = "") Output indices,
        Output updates,
        @Default("none") Reduction reduction)
        implements UnaryOp {
    /// How values are combined. `NONE` replaces.
    public enum Reduction {
        NONE,
        SUM,
        SUB,
        PROD,
        MIN,
        MAX
    }

    @Override
    public void validate() {
        Shape places = Indices.byTuples(data.shape(), indices, 0);
        if (!(places.equals(Shape.SCALAR) && updates.shape().equals(Shape.ofSizes(1)))) {
            Indices.checkUpdates(updates, places);
        }
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return reduction == Reduction.NONE ? Indices.scattered(data, indices, updates) : null;
    }
}
