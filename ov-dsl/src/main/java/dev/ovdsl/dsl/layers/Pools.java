package dev.ovdsl.dsl.layers;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.opset.pooling.PoolingOps;
import java.util.stream.IntStream;

/// Pooling over `[batch, channels, spatial axes...]`. The stride is the [Kernel]'s, which is 1 unless it is set.
public final class Pools {
    private Pools() {}

    /// The largest value in each window. Padding never wins.
    public static Tensor maxPool(Operand x, Kernel kernel) {
        Kernel.Axes k = kernel.over(x);
        return Tensor.of(PoolingOps.maxPool(
                        x,
                        k.size(),
                        o -> o.strides(k.stride())
                                .dilations(k.dilation())
                                .padsBegin(k.padding())
                                .padsEnd(k.padding()))
                .values());
    }

    /// The mean of each window. Padding counts as zeros, as in PyTorch.
    public static Tensor avgPool(Operand x, Kernel kernel) {
        Kernel.Axes k = kernel.over(x);
        return Tensor.of(PoolingOps.avgPool(
                x,
                k.size(),
                o -> o.strides(k.stride())
                        .dilations(k.dilation())
                        .padsBegin(k.padding())
                        .padsEnd(k.padding())
                        .excludePad(false)));
    }

    /// The means of windows that are chosen so that the result has the spatial sizes `size`: one for all axes, or one
    /// each.
    public static Tensor adaptiveAvgPool(Operand x, long... size) {
        return Tensor.of(PoolingOps.adaptiveAvgPool(x, Kernel.each("size", size, x)));
    }

    /// The mean of each channel, `[batch, channels]`.
    public static Tensor globalAvgPool(Operand x) {
        return Tensor.of(x).mean(IntStream.range(2, 2 + Kernel.spatialAxes(x)).toArray());
    }
}
