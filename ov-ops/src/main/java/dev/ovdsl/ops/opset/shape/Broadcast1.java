package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The first form of [Broadcast]. Its files have an `axes_mapping` even in the mode that ignores it.
@Op(name = "Broadcast", opset = 1, legacy = true)
public record Broadcast1(
        Output data,
        @In(value = INDEX, rank = 1) Output targetShape,
        @In(INDEX) @Nullable Output axesMapping,
        @Default("numpy") Mode mode)
        implements SingleOutputOp {
    /// How the axes of `data` meet those of the target. `NONE` is another word for `EXPLICIT`.
    public enum Mode {
        NUMPY,
        EXPLICIT,
        NONE
    }

    @Override
    public TensorType infer() {
        return current().infer();
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return current().values(type);
    }

    private Broadcast current() {
        return mode == Mode.NUMPY
                ? new Broadcast(data, targetShape, null, Broadcast.Mode.NUMPY)
                : new Broadcast(data, targetShape, axesMapping, Broadcast.Mode.EXPLICIT);
    }
}
