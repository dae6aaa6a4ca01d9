package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import dev.ovdsl.ops.opset.IndexChecks;
import org.jspecify.annotations.Nullable;

/// The connectionist temporal classification loss of each sequence: the negative log-likelihood of its labels.
///
/// @param logits `[batch, steps, classes]`, before softmax
/// @param logitLength the steps of each sequence
/// @param labels `[batch, steps]`, padded
/// @param labelLength the number of labels of each sequence
/// @param blankIndex the blank class; without it, the last
/// @param preprocessCollapseRepeated whether a label that repeats counts once
/// @param ctcMergeRepeated whether a class that repeats along a path counts once
/// @param unique whether only the first occurrence of each label counts
@Op(name = "CTCLoss", opset = 4)
public record CtcLoss(
        @In(value = FLOAT, rank = 3) Output logits,
        @In(value = INDEX, rank = 1) Output logitLength,
        @In(value = INDEX, rank = 2) Output labels,
        @In(value = INDEX, rank = 1) Output labelLength,
        @In(value = INDEX, rank = 0) @Nullable Output blankIndex,
        @Default("false") boolean preprocessCollapseRepeated,
        @Default("true") boolean ctcMergeRepeated,
        @Default("false") boolean unique)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        var sizes = new AxisSizes()
                .match("logits", logits, "batch", "steps", "classes")
                .match("logit_length", logitLength, "batch")
                .match("labels", labels, "batch", "steps")
                .match("label_length", labelLength, "batch");
        IndexChecks.requireBetween(
                "logit_length", logitLength, 0, sizes.get("steps").max());
        IndexChecks.requireBetween(
                "label_length", labelLength, 0, sizes.get("steps").max());
        IndexChecks.requireBetween(
                "blank_index", blankIndex, 0, sizes.get("classes").max() - 1);
        return logits.tensorType().with(sizes.shape("batch"));
    }
}
