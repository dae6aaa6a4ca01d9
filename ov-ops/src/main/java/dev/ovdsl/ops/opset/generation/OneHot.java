package dev.ovdsl.ops.opset.generation;

import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.Values;
import java.util.ArrayList;

/// Turns each index into a vector with `onValue` at that place and `offValue` elsewhere. An index out of range gives
/// `offValue` throughout.
///
/// @param depth the length of the vectors
/// @param axis where the new axis stands in the result
/// @param negativeIndicesMode whether a negative index is out of range or counts from the end
@Op(opset = 16, alsoReads = 1)
public record OneHot(
        @In(INDEX) Output indices,
        @In(value = INDEX, rank = 0) Output depth,
        @In(rank = 0) Output onValue,
        @In(rank = 0) Output offValue,
        @Default("-1") int axis,
        @Default("ignore_negative") NegativeIndicesMode negativeIndicesMode)
        implements SingleOutputOp {
    /// What a negative index means.
    public enum NegativeIndicesMode {
        IGNORE_NEGATIVE,
        NORMALIZE
    }

    @Override
    public TensorType infer() {
        Dim length = Values.size(depth, "depth");
        if (!indices.shape().hasRank()) {
            return onValue.tensorType().with(Shape.UNKNOWN_RANK);
        }
        var dims = new ArrayList<>(indices.shape().dims());
        dims.add(Axes.normalize(new long[] {axis}, dims.size() + 1)[0], length);
        return onValue.tensorType().with(Shape.ofDims(dims));
    }
}
