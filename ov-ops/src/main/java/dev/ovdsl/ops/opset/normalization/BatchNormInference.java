package dev.ovdsl.ops.opset.normalization;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Computes `gamma * (data - mean) / sqrt(variance + epsilon) + beta`, with one value of each for every channel.
///
/// @param data `[batch, channels, ...]`
@Op(opset = 5)
public record BatchNormInference(
        @In(FLOAT) Output data,
        @In(value = FLOAT, rank = 1) Output gamma,
        @In(value = FLOAT, rank = 1) Output beta,
        @In(value = FLOAT, rank = 1) Output mean,
        @In(value = FLOAT, rank = 1) Output variance,
        @Default("1e-5") double epsilon)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        require(epsilon >= 0, "epsilon cannot be negative");
        return Norms.byChannel(data, gamma, beta, mean, variance);
    }
}
