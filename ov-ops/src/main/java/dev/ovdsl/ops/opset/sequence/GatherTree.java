package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;

/// Rebuilds the whole sequences of a beam search by following each beam's parents back from its last step.
///
/// @param stepIds `[steps, batch, beams]`: the token that each beam chose
/// @param parentIds `[steps, batch, beams]`: the beam that each one continued
/// @param maxSeqLen the steps of each batch item
/// @param endToken the token that ends a sequence and pads it
@Op(opset = 1)
public record GatherTree(
        @In(value = NUMERIC, rank = 3) Output stepIds,
        @In(value = NUMERIC, rank = 3) Output parentIds,
        @In(value = NUMERIC, rank = 1) Output maxSeqLen,
        @In(value = NUMERIC, rank = 0) Output endToken)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        var sizes = new AxisSizes()
                .match("step_ids", stepIds, "steps", "batch", "beams")
                .match("parent_ids", parentIds, "steps", "batch", "beams")
                .match("max_seq_len", maxSeqLen, "batch");
        return stepIds.tensorType().with(sizes.shape("steps", "batch", "beams"));
    }
}
