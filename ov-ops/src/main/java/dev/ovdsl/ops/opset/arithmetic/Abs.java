package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;
import dev.ovdsl.ops.opset.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Computes the absolute value of each element.
@Op(opset = 1)
public record Abs(@In(NUMERIC) Output data) implements UnaryOp {
    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return Values.map(
                data, value -> Values.in32Bits(value.atLeast(value.times(-1)).atLeast(0)));
    }
}
