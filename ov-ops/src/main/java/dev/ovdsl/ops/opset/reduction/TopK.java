package dev.ovdsl.ops.opset.reduction;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// Finds the `k` largest or smallest elements along an axis, and their indices. If there are fewer, it gives all.
///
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
        require(I32_OR_I64.test(indexElementType), "index_element_type must be i32 or i64, not %s", indexElementType);
        require(!stable || sort != Sort.NONE, "stable needs the results sorted by value or index");
        List<Dim> known = k.values();
        Dim count = known == null ? Dim.UNKNOWN : known.getFirst();
        require(count.max() >= 0, "k cannot be negative");
        Dim size = data.shape().dim(axis).atMost(count.atLeast(0));
        TensorType values = data.tensorType().with(data.shape().with(axis, size));
        return List.of(values, values.with(indexElementType));
    }
}
