package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;

/// Takes the likeliest class at each step and drops the blanks, which are the last class. The result is
/// `[batch, steps, 1, 1]`, padded with -1.
///
/// @param data `[steps, batch, classes]`
/// @param sequenceMask `[steps, batch]`: 1 within each sequence and 0 after it
/// @param ctcMergeRepeated whether a class that repeats counts once
@Op(name = "CTCGreedyDecoder", opset = 1)
public record CtcGreedyDecoder(
        @In(value = FLOAT, rank = 3) Output data,
        @In(value = FLOAT, variable = "M", rank = 2) Output sequenceMask,
        @Default("true") boolean ctcMergeRepeated)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        var sizes = new AxisSizes()
                .match("data", data, "steps", "batch", "classes")
                .match("sequence_mask", sequenceMask, "steps", "batch");
        return data.tensorType().with(Shape.of(sizes.get("batch"), sizes.get("steps"), 1, 1));
    }
}
