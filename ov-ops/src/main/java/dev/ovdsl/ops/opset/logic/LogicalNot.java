package dev.ovdsl.ops.opset.logic;

import static dev.ovdsl.ops.Accepts.BOOLEAN;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;
import dev.ovdsl.ops.opset.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns true into false and false into true.
@Op(opset = 1)
public record LogicalNot(@In(BOOLEAN) Output data) implements UnaryOp {
    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return Values.map(data, Values::not);
    }
}
