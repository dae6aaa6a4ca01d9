package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Problem.orFail;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;

/// Takes one element of `data` for each of `indices`: the one at the same place, but for its index along `axis`.
///
/// @param indices of the rank of `data`, and of its sizes along the other axes; the result has this shape
@Op(opset = 6)
public record GatherElements(
        Output data,
        @In(value = I32_OR_I64, variable = "") Output indices,
        @Default("0") int axis) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Indices.check(indices, data.shape().dim(axis), axis);
        Axes.check(indices.shape(), axis);
        Shape result = indices.shape().merge(data.shape().with(axis, Dim.UNKNOWN));
        return data.tensorType().with(orFail(result, "data and indices may differ only in the size of axis %d", axis));
    }
}
