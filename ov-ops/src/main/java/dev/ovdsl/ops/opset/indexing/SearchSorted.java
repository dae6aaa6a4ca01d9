package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.IndexChecks;

/// Gives for each of `values` the index at which it would go into a rising sequence.
///
/// @param sortedSequence one sequence, or a sequence along the last axis for each row of `values`
/// @param rightMode whether a value goes after the elements that equal it
@Op(opset = 15)
public record SearchSorted(
        Output sortedSequence,
        Output values,
        @Default("false") boolean rightMode,
        @Default("i64") ElementType outputType)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        IndexChecks.type(outputType, "output_type");
        Shape sorted = sortedSequence.shape();
        require(!sorted.equals(Shape.SCALAR), "sorted_sequence cannot be a scalar");
        Shape shape = sorted.canHaveRank(1) ? values.shape() : values.shape().merge(sorted.with(-1, Dim.UNKNOWN));
        return new TensorType(
                outputType, orFail(shape, "sorted_sequence and values may differ only in their last size"));
    }
}
