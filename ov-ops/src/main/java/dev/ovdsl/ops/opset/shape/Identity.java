package dev.ovdsl.ops.opset.shape;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Returns `data` unchanged.
@Op(opset = 16)
public record Identity(Output data) implements UnaryOp {
    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return data.values();
    }
}
