package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Problem.orFail;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.IndexChecks;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the distinct elements of `data`, or its distinct slices along an axis. It also gives where each first occurs
/// (`indices`), which one each element or slice of `data` is (`inverse`), and how often each occurs (`counts`).
///
/// @param axis a constant; without it `data` is flattened
/// @param sorted whether the results rise; if not, they are in the order of their first occurrence
@Op(
        opset = 10,
        outputs = {"values", "indices", "inverse", "counts"})
public record Unique(
        Output data,

        @In(value = I32_OR_I64, maxRank = 1, variable = "") @Nullable
        Output axis,

        @Default("true") boolean sorted,
        @Default("i64") ElementType indexElementType,
        @Default("i64") ElementType countElementType)
        implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        IndexChecks.type(indexElementType, "index_element_type");
        IndexChecks.type(countElementType, "count_element_type");
        Shape shape = axis == null ? Shape.of(data.shape().elements()) : data.shape();
        long along = axis == null ? 0 : orFail(Axes.single(axis, "axis"), "axis must be a constant");
        Dim all = shape.dim(along);
        long[] known = shape.canHaveRank(1) && data.values() != null ? data.longs() : null;
        Dim distinct = known == null
                ? Dim.between(Math.min(all.min(), 1), all.max())
                : Dim.of(Arrays.stream(known).distinct().count());
        return List.of(
                data.tensorType().with(shape.with(along, distinct)),
                new TensorType(indexElementType, Shape.of(distinct)),
                new TensorType(indexElementType, Shape.of(all)),
                new TensorType(countElementType, Shape.of(distinct)));
    }
}
