package dev.ovdsl.ops.opset;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;

/// An op whose result has the type and shape of its `data`.
public interface UnaryOp extends SingleOutputOp {
    /// The input.
    Output data();

    /// Checks the other inputs and the attributes.
    default void validate() {}

    @Override
    default TensorType infer() {
        validate();
        return data().tensorType();
    }
}
