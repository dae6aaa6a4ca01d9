package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.Rounding;
import dev.ovdsl.ops.opset.Window;
import java.util.List;

/// Finds the largest element of each window, and its index. The strides are ones unless given, so windows overlap.
///
/// @param data `[batch, channels, spatial axes...]`
/// @param kernel the window's size along each spatial axis
/// @param roundingType what becomes of a last window that runs past the padded data
/// @param axis the indices count through the data flattened from this axis on
@Op(
        opset = 14,
        alsoReads = {1, 8},
        outputs = {"values", "indices"})
public record MaxPool(
        @In(value = NUMERIC, rank = 3, maxRank = 5) Output data,
        List<Long> kernel,
        Window window,
        @Default("floor") Rounding roundingType,
        @Default("i64") ElementType indexElementType,
        @Default("0") int axis)
        implements PoolingOp {
    @Override
    public List<TensorType> inferOutputs() {
        TensorType values = pooled();
        Axes.check(values.shape(), axis);
        return Maxima.withIndices(values, indexElementType);
    }
}
