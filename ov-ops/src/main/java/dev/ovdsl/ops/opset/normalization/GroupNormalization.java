package dev.ovdsl.ops.opset.normalization;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Gives each group of channels of each sample mean 0 and variance 1, then scales and shifts each channel.
///
/// @param data `[batch, channels, ...]`
/// @param numGroups must divide the number of channels
/// @param epsilon added to the variance
@Op(opset = 12)
public record GroupNormalization(
        @In(FLOAT) Output data,
        @In(value = FLOAT, rank = 1) Output scale,
        @In(value = FLOAT, rank = 1) Output bias,
        long numGroups,
        @Default("1e-5") double epsilon)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        require(numGroups > 0, "num_groups must be positive, not %d", numGroups);
        TensorType type = Norms.byChannel(data, scale, bias);
        Dim channels = type.shape().dim(1);
        require(
                channels.exactDiv(Dim.of(numGroups)) != null,
                "%s channels do not split into %d groups",
                channels,
                numGroups);
        return type;
    }
}
