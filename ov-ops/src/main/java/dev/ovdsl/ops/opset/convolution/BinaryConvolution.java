package dev.ovdsl.ops.opset.convolution;

import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.IrSpelled;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Window;

/// Convolves an image with one-bit filters. On both sides 0 stands for -1 and 1 for +1.
///
/// @param data `[batch, in, height, width]`
/// @param filters u1 `[out, in, kernel height, kernel width]`
/// @param padValue what the padding holds
@Op(opset = 1)
public record BinaryConvolution(
        @In(value = NUMERIC, rank = 4) Output data,
        @In(rank = 4, variable = "") Output filters,
        Window window,
        @Default("xnor-popcount") Mode mode,
        @Default("0") double padValue)
        implements ConvolutionOp {
    /// How the bits are multiplied and summed.
    public enum Mode implements IrSpelled {
        /// By counting the bits that agree.
        XNOR_POPCOUNT;

        @Override
        public String irName() {
            return "xnor-popcount";
        }
    }

    @Override
    public Shape kernel() {
        return Shape.of(filters.shape().dim(2), filters.shape().dim(3));
    }

    @Override
    public TensorType infer() {
        require(filters.type() == ElementType.U1, "filters must have the type u1, not %s", filters.type());
        return ConvolutionOp.super.infer();
    }
}
