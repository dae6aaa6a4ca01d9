package dev.ovdsl.ops.opset.sparse;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import dev.ovdsl.ops.opset.IndexChecks;
import dev.ovdsl.ops.opset.Values;
import org.jspecify.annotations.Nullable;

/// The elementwise maximum of the rows of `data` that belong to the same segment.
///
/// @param segmentIds the segment of each row, in rising order
/// @param numSegments the number of rows of the result; without it, the last id plus one
/// @param fillMode what an empty segment gives
@Op(opset = 16)
public record SegmentMax(
        @In(NUMERIC) Output data,
        @In(value = I32_OR_I64, variable = "I", rank = 1) Output segmentIds,

        @In(value = I32_OR_I64, variable = "N", rank = 0) @Nullable
        Output numSegments,

        FillMode fillMode)
        implements SingleOutputOp {
    /// The value of an empty segment.
    public enum FillMode {
        ZERO,
        /// The lowest finite value of the element type.
        LOWEST
    }

    @Override
    public TensorType infer() {
        require(!data.shape().equals(Shape.SCALAR), "data must have an axis of rows, but is a scalar");
        new AxisSizes().let("rows of data", data.shape().dim(0)).match("segment_ids", segmentIds, "rows of data");
        IndexChecks.requireSorted("segment_ids", segmentIds);
        IndexChecks.requireBetween("segment_ids", segmentIds, 0, Dim.UNBOUNDED);
        return data.tensorType().with(data.shape().with(0, segments()));
    }

    private Dim segments() {
        if (numSegments != null) {
            return Values.size(numSegments, "num_segments");
        }
        long[] ids = segmentIds.longs();
        if (ids == null) {
            return Dim.UNKNOWN;
        }
        return ids.length == 0 ? Dim.of(0) : Dim.of(ids[ids.length - 1]).plus(1);
    }
}
