package dev.ovdsl.ops.opset.convolution;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Window;

/// Splits the channels into groups and convolves each with filters of its own. One group a channel makes it depthwise.
///
/// @param data `[batch, groups * in, spatial axes...]`
/// @param filters `[groups, out, in, kernel...]`, with the channels counted per group
@Op(opset = 1)
public record GroupConvolution(
        @In(value = NUMERIC, rank = 3, maxRank = 5) Output data,
        @In(value = NUMERIC, rank = 4, maxRank = 6) Output filters,
        Window window)
        implements ConvolutionOp {
    @Override
    public Shape kernel() {
        return Groups.kernel(data, filters);
    }

    @Override
    public Dim inputChannels() {
        return Groups.inputChannels(filters, 2);
    }

    @Override
    public Dim outputChannels() {
        return Groups.outputChannels(data, filters, 2, 1);
    }
}
