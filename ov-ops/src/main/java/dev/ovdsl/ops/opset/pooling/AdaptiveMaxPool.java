package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// Divides the spatial axes into a given number of windows and finds the largest element of each, and its index among
/// the flattened spatial axes.
///
/// @param data `[batch, channels, spatial axes...]`
/// @param outputShape the spatial sizes of the result
/// @param indexElementType i32 or i64; the CPU runs only i32
@Op(
        opset = 8,
        outputs = {"values", "indices"})
public record AdaptiveMaxPool(
        @In(value = NUMERIC, rank = 3, maxRank = 5) Output data,
        @In(value = INDEX, rank = 1) Output outputShape,
        @Default("i64") ElementType indexElementType)
        implements AdaptivePoolingOp {
    @Override
    public List<TensorType> inferOutputs() {
        return Maxima.withIndices(pooled(), indexElementType);
    }
}
