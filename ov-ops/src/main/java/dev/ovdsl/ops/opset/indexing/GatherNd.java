package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Takes the elements or slices of `data` that tuples of indices point to.
///
/// @param indices its last axis holds the tuples; negative indices count from the end
/// @param batchDims how many leading axes `data` and `indices` share; the tuples index the axes after them
@Op(name = "GatherND", opset = 8)
public record GatherNd(
        Output data,
        @In(INDEX) Output indices,
        @Default("0") int batchDims) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return data.tensorType().with(Indices.byTuples(data.shape(), indices, batchDims));
    }
}
