package dev.ovdsl.ops.opset.control;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Op;

/// Stores `newValue` in a variable, for its ReadValue to give on the next call. Keep the node as a sink of the model.
@Op(opset = 6, alsoReads = 3)
public record Assign(Output newValue, String variableId) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return newValue.tensorType();
    }

    @Override
    public boolean isPure() {
        return false;
    }
}
