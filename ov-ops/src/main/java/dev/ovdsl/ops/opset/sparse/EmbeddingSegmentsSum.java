package dev.ovdsl.ops.opset.sparse;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import dev.ovdsl.ops.opset.IndexChecks;
import dev.ovdsl.ops.opset.Values;
import org.jspecify.annotations.Nullable;

/// Looks up rows of a table and sums those that belong to the same segment.
///
/// @param segmentIds the segment of each index, in rising order
/// @param numSegments the number of rows of the result
/// @param defaultIndex the row that an empty segment gives; without it, zeros
/// @param perSampleWeights a factor for each index; it needs `default_index` too
@Op(opset = 3)
public record EmbeddingSegmentsSum(
        @In(NUMERIC) Output table,
        @In(value = I32_OR_I64, variable = "I", rank = 1) Output indices,
        @In(value = I32_OR_I64, variable = "I", rank = 1) Output segmentIds,
        @In(value = I32_OR_I64, variable = "I", rank = 0) Output numSegments,

        @In(value = I32_OR_I64, variable = "I", rank = 0) @Nullable
        Output defaultIndex,

        @In(value = NUMERIC, rank = 1) @Nullable Output perSampleWeights)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        new AxisSizes()
                .match("indices", indices, "indices")
                .match("segment_ids", segmentIds, "indices")
                .match("per_sample_weights", perSampleWeights, "indices");
        Dim segments = Values.size(numSegments, "num_segments");
        TensorType result = Bags.lookUp(table, indices, segments);
        IndexChecks.requireSorted("segment_ids", segmentIds);
        IndexChecks.requireBetween("segment_ids", segmentIds, 0, segments.max() - 1);
        IndexChecks.requireBetween("default_index", defaultIndex, 0, Bags.lastRow(table));
        return result;
    }
}
