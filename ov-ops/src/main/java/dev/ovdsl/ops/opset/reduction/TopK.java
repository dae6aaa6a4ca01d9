package dev.ovdsl.ops.opset.reduction;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.IndexChecks;
import dev.ovdsl.ops.opset.Values;
import java.util.List;

/// Finds the `k` largest or smallest elements along an axis, and their indices.
///
/// @param k at most the size of the axis
/// @param stable whether equal elements keep their order
@Op(
        opset = 11,
        alsoReads = {1, 3},
        outputs = {"values", "indices"})
public record TopK(
        @In(NUMERIC) Output data,
        @In(value = INDEX, rank = 0) Output k,
        @Default("-1") int axis,
        @Default("max") Mode mode,
        @Default("value") Sort sort,
        @Default("i32") ElementType indexElementType,
        @Default("false") boolean stable)
        implements Operation {
    /// Which end to take.
    public enum Mode {
        MAX,
        MIN
    }

    /// The order of the results.
    public enum Sort {
        VALUE,
        INDEX,
        NONE
    }

    @Override
    public List<TensorType> inferOutputs() {
        IndexChecks.type(indexElementType, "index_element_type");
        require(!stable || sort != Sort.NONE, "stable needs the results sorted by value or index");
        Dim count = Values.size(k, "k");
        Dim available = data.shape().dim(axis);
        Dim size = orFail(
                count.merge(Dim.between(0, available.max())),
                "k is %s, but the axis has only %s elements",
                count,
                available);
        TensorType values = data.tensorType().with(data.shape().with(axis, size));
        return List.of(values, values.with(indexElementType));
    }
}
