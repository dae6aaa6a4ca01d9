package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.IrName;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Rounding;
import dev.ovdsl.ops.opset.Window;
import java.util.List;

/// Takes the mean of each window. The strides are ones unless given, so windows overlap.
///
/// @param data `[batch, channels, spatial axes...]`
/// @param kernel the window's size along each spatial axis
/// @param roundingType what becomes of a last window that runs past the padded data
/// @param excludePad whether the mean leaves out the padding; if not, the padding counts as zeros, as in PyTorch
@Op(
        opset = 16,
        alsoReads = {1, 14})
public record AvgPool(
        @In(value = NUMERIC, rank = 3, maxRank = 5) Output data,
        List<Long> kernel,
        Window window,
        @Default("floor") Rounding roundingType,
        @IrName("exclude-pad") @Default("true") boolean excludePad)
        implements PoolingOp, SingleOutputOp {
    @Override
    public TensorType infer() {
        TensorType result = pooled();
        if (excludePad && window.hasEmptyWindows(kernel)) {
            throw Problem.of("a window lies wholly in the padding, so it has no elements to average")
                    .hint("Pad by less than the kernel's size, or pass excludePad = false.");
        }
        return result;
    }
}
