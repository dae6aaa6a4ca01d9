package dev.ovdsl.ops.opset.shape;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.Op;

/// Folds blocks of the spatial axes into the channels: `[N, C, H, W]` becomes `[N, C * b * b, H / b, W / b]`.
///
/// @param blockSize the side `b` of a block
@Op(opset = 1)
public record SpaceToDepth(Output data, @Default("1") int blockSize, DepthOrder mode) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return data.tensorType().with(Blocks.spaceToDepth(data.shape(), blockSize));
    }
}
