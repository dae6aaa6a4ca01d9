package dev.ovdsl.dsl.layers;

import com.google.common.primitives.Longs;
import dev.ovdsl.dsl.Initializer;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Problem;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A convolution over `[batch, channels, spatial axes...]`, with one to three spatial axes.
///
///     Tensor y = Conv.of(64, Kernel.of(3).padding(1)).groups(4).apply(x, weights);
///
/// @param outputs the channels of the result
/// @param groups how many runs of channels are convolved apart
/// @param bias whether `bias` `[outputs]` is added
public record Conv(long outputs, Kernel kernel, long groups, boolean bias) {
    /// Checks the sizes.
    public Conv {
        Problem.require(
                outputs > 0 && groups > 0 && outputs % groups == 0,
                "%d output channels do not make %d equal groups",
                outputs,
                groups);
    }

    /// With one group and a bias.
    public static Conv of(long outputs, Kernel kernel) {
        return new Conv(outputs, kernel, 1, true);
    }

    /// With one filter for each of `channels`, which sees that channel alone.
    public static Conv depthwise(long channels, Kernel kernel) {
        return of(channels, kernel).groups(channels);
    }

    /// With this many groups.
    public Conv groups(long count) {
        return new Conv(outputs, kernel, count, bias);
    }

    /// Without a bias.
    public Conv noBias() {
        return new Conv(outputs, kernel, groups, false);
    }

    /// Convolves with `weight` `[outputs, inputs / groups, kernel...]`.
    public Tensor apply(Operand x, Weights weights) {
        Kernel.Axes k = kernel.over(x);
        Tensor filters = filters(weights, outputs, inputs(x) / groups, k);
        return convolve("Convolution", x, filters, attributes(k), weights);
    }

    /// The transposed convolution, with `weight` `[inputs, outputs / groups, kernel...]`. `outputPadding`, if given,
    /// lengthens the end of each spatial axis.
    public Tensor transposed(Operand x, Weights weights, long... outputPadding) {
        Kernel.Axes k = kernel.over(x);
        List<Long> extra = Kernel.each("output padding", outputPadding.length == 0 ? new long[] {0} : outputPadding, x);
        Tensor filters = filters(weights, inputs(x), outputs / groups, k);
        Map<String, Object> attributes = attributes(k);
        attributes.put("output_padding", extra);
        return convolve("ConvolutionBackpropData", x, filters, attributes, weights);
    }

    /// The size of axis 1, which must be known.
    static long channels(Operand x) {
        Problem.require(
                x.shape().rank() > 1 && x.shape().dim(1).isStatic(),
                "%s is not [batch, channels, ...] with known channels",
                x.shape());
        return x.shape().dim(1).value();
    }

    private long inputs(Operand x) {
        Problem.require(
                channels(x) % groups == 0, "%d input channels do not make %d equal groups", channels(x), groups);
        return channels(x);
    }

    private Tensor filters(Weights weights, long rows, long columns, Kernel.Axes axes) {
        Tensor stored = weights.get("weight", Longs.concat(new long[] {rows, columns}, Longs.toArray(axes.size())));
        return groups == 1 ? stored : stored.reshape(groups, rows / groups, columns, axes.size());
    }

    private static Map<String, Object> attributes(Kernel.Axes k) {
        return new HashMap<>(Map.of(
                "strides", k.stride(), "dilations", k.dilation(), "pads_begin", k.padding(), "pads_end", k.padding()));
    }

    /// Calls `op`, or its grouped form, and adds the bias.
    private Tensor convolve(String op, Operand x, Tensor filters, Map<String, Object> attributes, Weights weights) {
        List<Tensor> operands = List.of(Tensor.of(x).cast(filters.type()), filters);
        Tensor y = Tensor.of(Opset.call(groups == 1 ? op : "Group" + op, operands, attributes)
                .getFirst());
        List<Integer> spatial = Collections.nCopies(Kernel.spatialAxes(y), 1);
        return bias
                ? y.add(weights.get("bias", Initializer.constant(0), outputs).reshape(1, outputs, spatial))
                : y;
    }
}
