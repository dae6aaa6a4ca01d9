package dev.ovdsl.ops.opset.shape;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An op that gives `data` another shape and leaves its elements in their order.
public interface ReshapingOp extends SingleOutputOp {
    /// The input.
    Output data();

    /// The shape of the result.
    Shape resultShape();

    @Override
    default TensorType infer() {
        return data().tensorType().with(resultShape());
    }

    @Override
    default @Nullable List<Dim> values(TensorType type) {
        return data().values();
    }
}
