package dev.ovdsl.dsl.layers;

import com.google.common.primitives.Longs;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Problem;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/// The window of a convolution or a pooling. Each setting has a number for each spatial axis, or one for all.
///
///     Kernel.of(3).stride(2).padding(1)
public final class Kernel {
    private final long[] size;
    private final long[] stride;
    private final long[] padding;
    private final long[] dilation;

    private Kernel(long[] size, long[] stride, long[] padding, long[] dilation) {
        this.size = size;
        this.stride = stride;
        this.padding = padding;
        this.dilation = dilation;
    }

    /// A window of this size, with stride 1, no padding and no dilation.
    public static Kernel of(long... size) {
        return new Kernel(size.clone(), new long[] {1}, new long[] {0}, new long[] {1});
    }

    /// With this step from one window to the next.
    public Kernel stride(long... steps) {
        return new Kernel(size, steps.clone(), padding, dilation);
    }

    /// With this much padding at both ends.
    public Kernel padding(long... amounts) {
        return new Kernel(size, stride, amounts.clone(), dilation);
    }

    /// With this distance between the window's elements.
    public Kernel dilation(long... distances) {
        return new Kernel(size, stride, padding, distances.clone());
    }

    /// The settings for each spatial axis of `x`, which is `[batch, channels, spatial axes...]`.
    Axes over(Operand x) {
        return new Axes(
                each("size", size, x),
                each("stride", stride, x),
                each("padding", padding, x),
                each("dilation", dilation, x));
    }

    static List<Long> each(String setting, long[] values, Operand x) {
        int axes = spatialAxes(x);
        Problem.require(
                values.length == 1 || values.length == axes,
                "The %s %s needs one number, or one for each of the %d spatial axes of %s",
                setting,
                Arrays.toString(values),
                axes,
                x.shape());
        return values.length == 1 ? Collections.nCopies(axes, values[0]) : Longs.asList(values);
    }

    static int spatialAxes(Operand x) {
        Problem.require(x.shape().rank() > 2, "%s is not [batch, channels, spatial axes...]", x.shape());
        return x.shape().rank() - 2;
    }

    record Axes(List<Long> size, List<Long> stride, List<Long> padding, List<Long> dilation) {}
}
