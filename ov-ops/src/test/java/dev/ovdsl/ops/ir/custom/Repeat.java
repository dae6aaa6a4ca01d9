package dev.ovdsl.ops.ir.custom;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.Op;

/// An op of a user's own: repeats `data` along its first axis.
@Op(name = "AcmeRepeat", version = "acme")
public record Repeat(Output data, int times, @Default("") String note) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return data.tensorType().with(data.shape().with(0, data.shape().dim(0).times(times)));
    }
}
