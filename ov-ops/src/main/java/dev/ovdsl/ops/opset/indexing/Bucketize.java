package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.IndexChecks;

/// Gives for each element of `data` the index of the bucket that it falls in.
///
/// @param buckets the rising edges between the buckets
/// @param withRightBound whether a value on an edge belongs to the bucket below it
@Op(opset = 3)
public record Bucketize(
        @In(NUMERIC) Output data,
        @In(value = NUMERIC, rank = 1, variable = "") Output buckets,
        @Default("i64") ElementType outputType,
        @Default("true") boolean withRightBound)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return data.tensorType().with(IndexChecks.type(outputType, "output_type"));
    }
}
