package dev.ovdsl.ops.opset.normalization;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// The first form of [BatchNormInference], whose `data` is the third input.
@Op(name = "BatchNormInference", opset = 1, legacy = true)
public record BatchNormInference1(
        @In(value = FLOAT, rank = 1) Output gamma,
        @In(value = FLOAT, rank = 1) Output beta,
        @In(FLOAT) Output data,
        @In(value = FLOAT, rank = 1) Output mean,
        @In(value = FLOAT, rank = 1) Output variance,
        double epsilon)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return new BatchNormInference(data, gamma, beta, mean, variance, epsilon).infer();
    }
}
