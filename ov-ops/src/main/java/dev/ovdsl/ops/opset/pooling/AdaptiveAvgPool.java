package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Divides the spatial axes into a given number of windows and takes the mean of each.
///
/// @param data `[batch, channels, spatial axes...]`
/// @param outputShape the spatial sizes of the result
@Op(opset = 8)
public record AdaptiveAvgPool(
        @In(value = NUMERIC, rank = 3, maxRank = 5) Output data,
        @In(value = INDEX, rank = 1) Output outputShape) implements AdaptivePoolingOp, SingleOutputOp {
    @Override
    public TensorType infer() {
        return pooled();
    }
}
