package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Spreads the batch over blocks of the other axes, and then crops them. It undoes [SpaceToBatch].
///
/// @param blockShape the block's size along each axis, starting with 1 for the batch
/// @param cropsBegin for each axis, how many elements to drop at the start; 0 for the batch
/// @param cropsEnd for each axis, how many elements to drop at the end; 0 for the batch
@Op(opset = 2)
public record BatchToSpace(
        Output data,
        @In(value = INDEX, rank = 1, variable = "I") Output blockShape,
        @In(value = INDEX, rank = 1, variable = "I") Output cropsBegin,
        @In(value = INDEX, rank = 1, variable = "I") Output cropsEnd)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return data.tensorType().with(Blocks.batchToSpace(data.shape(), blockShape, cropsBegin, cropsEnd));
    }
}
