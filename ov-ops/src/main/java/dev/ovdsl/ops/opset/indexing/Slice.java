package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Takes a part of `data`, as Python's `start:stop:step` does on each listed axis. Negative bounds count from the
/// end, and bounds beyond the axis stop at its ends. Unlike in Python, a slice that goes backwards from before the
/// first element starts at that element.
///
/// @param step not 0; a negative step goes backwards
/// @param axes the axis of each slice; by default the first ones
@Op(opset = 8)
public record Slice(
        Output data,
        @In(value = INDEX, rank = 1) Output start,
        @In(value = INDEX, rank = 1) Output stop,
        @In(value = INDEX, rank = 1) Output step,
        @In(value = INDEX, rank = 1) @Nullable Output axes)
        implements SlicingOp {
    @Override
    public TensorType infer() {
        return data.tensorType().with(partShape());
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        List<Cut> cuts = Cuts.of(this);
        return cuts == null ? null : Cut.values(cuts, data);
    }
}
