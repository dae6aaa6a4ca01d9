package dev.ovdsl.ops.opset.control;

import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Returns `data`, and leaves no layer of its own: the writer adds a Result for each output that a graph declares.
@Op(opset = 1)
public record Result(Output data) implements BuildOnly {
    @Override
    public TensorType infer() {
        return data.tensorType();
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return data.values();
    }
}
