package dev.ovdsl.ops.opset.comparison;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;

/// An op that answers a question about each element of a float tensor.
interface FloatTest extends SingleOutputOp {
    /// The input.
    Output data();

    @Override
    default TensorType infer() {
        return data().tensorType().with(ElementType.BOOLEAN);
    }
}
