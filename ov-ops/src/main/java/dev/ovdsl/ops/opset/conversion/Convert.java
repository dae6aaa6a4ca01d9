package dev.ovdsl.ops.opset.conversion;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Casts each element to another type. A float is truncated toward zero to make an integer.
///
/// @param destinationType the type of the result
@Op(opset = 1)
public record Convert(Output data, ElementType destinationType) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Problem.require(
                (data.type() == ElementType.STRING) == (destinationType == ElementType.STRING),
                "there is no cast from %s to %s",
                data.type(),
                destinationType);
        return data.tensorType().with(destinationType);
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return data.values();
    }
}
