package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import dev.ovdsl.ops.opset.IndexChecks;
import dev.ovdsl.ops.opset.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Takes the likeliest class at each step and drops the blanks. It gives the classes as `[batch, steps]`, padded
/// with -1, and how many each sequence has.
///
/// @param data `[batch, steps, classes]`
/// @param sequenceLength the steps of each sequence
/// @param blankIndex the blank class; without it, the last
/// @param mergeRepeated whether a class that repeats counts once
@Op(
        name = "CTCGreedyDecoderSeqLen",
        opset = 6,
        outputs = {"classes", "lengths"})
public record CtcGreedyDecoderSeqLen(
        @In(value = FLOAT, rank = 3) Output data,
        @In(value = INDEX, rank = 1) Output sequenceLength,
        @In(value = INDEX, maxRank = 1) @Nullable Output blankIndex,
        @Default("true") boolean mergeRepeated,
        @Default("i32") ElementType classesIndexType,
        @Default("i32") ElementType sequenceLengthType)
        implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        var sizes = new AxisSizes()
                .match("data", data, "batch", "steps", "classes")
                .match("sequence_length", sequenceLength, "batch");
        if (blankIndex != null) {
            Values.requireOne(blankIndex, "blank_index");
        }
        IndexChecks.requireBetween(
                "sequence_length", sequenceLength, 0, sizes.get("steps").max());
        IndexChecks.requireBetween(
                "blank_index", blankIndex, 0, sizes.get("classes").max() - 1);
        return List.of(
                new TensorType(IndexChecks.type(classesIndexType, "classes_index_type"), sizes.shape("batch", "steps")),
                new TensorType(IndexChecks.type(sequenceLengthType, "sequence_length_type"), sizes.shape("batch")));
    }
}
