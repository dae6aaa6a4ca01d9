package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Rounds each element up to a whole number.
@Op(opset = 1)
public record Ceiling(@In(NUMERIC) Output data) implements UnaryOp {
    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return data.values();
    }
}
