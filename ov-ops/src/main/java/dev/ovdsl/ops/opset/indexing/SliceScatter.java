package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// Gives `data` with the part that [Slice] would take replaced by `updates`.
///
/// @param updates of the shape of that part
/// @param axes the axis of each slice; by default the first ones
@Op(opset = 15)
public record SliceScatter(
        Output data,
        Output updates,
        @In(value = INDEX, rank = 1) Output start,
        @In(value = INDEX, rank = 1) Output stop,
        @In(value = INDEX, rank = 1) Output step,
        @In(value = INDEX, rank = 1) @Nullable Output axes)
        implements SlicingOp {
    @Override
    public TensorType infer() {
        Indices.checkUpdates(updates, partShape());
        return data.tensorType();
    }
}
