package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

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
        require(I32_OR_I64.test(outputType), "output_type must be i32 or i64, not %s", outputType);
        return data.tensorType().with(outputType);
    }
}
