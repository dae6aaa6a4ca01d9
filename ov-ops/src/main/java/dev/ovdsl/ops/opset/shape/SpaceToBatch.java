package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Pads the axes after the batch with zeros, and then folds blocks of them into the batch.
///
/// @param blockShape the block's size along each axis, starting with 1 for the batch
/// @param padsBegin for each axis, how many zeros to add at the start; 0 for the batch
/// @param padsEnd for each axis, how many zeros to add at the end; 0 for the batch
@Op(opset = 2)
public record SpaceToBatch(
        Output data,
        @In(value = INDEX, rank = 1) Output blockShape,
        @In(value = INDEX, rank = 1) Output padsBegin,
        @In(value = INDEX, rank = 1) Output padsEnd)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return data.tensorType().with(Blocks.spaceToBatch(data.shape(), blockShape, padsBegin, padsEnd));
    }
}
