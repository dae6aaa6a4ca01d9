package dev.ovdsl.ops.opset.convolution;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Splits the channels into groups and applies a transposed convolution to each, with filters of its own.
///
/// @param data `[batch, groups * in, spatial axes...]`
/// @param filters `[groups, in, out, kernel...]`, with the channels counted per group
/// @param outputShape the spatial sizes of the result; only with it does `same_upper` or `same_lower` pad anything
/// @param outputPadding what to add at the end of each spatial axis of the result; zeros if empty
@Op(opset = 1)
public record GroupConvolutionBackpropData(
        @In(value = NUMERIC, rank = 3, maxRank = 5) Output data,
        @In(value = NUMERIC, rank = 4, maxRank = 6) Output filters,
        @In(value = INDEX, rank = 1) @Nullable Output outputShape,
        Window window,
        @Default("") List<Long> outputPadding)
        implements TransposedConvolutionOp {
    @Override
    public Shape kernel() {
        return Groups.kernel(data, filters);
    }

    @Override
    public Dim inputChannels() {
        return Groups.inputChannels(filters, 1);
    }

    @Override
    public Dim outputChannels() {
        return Groups.outputChannels(data, filters, 1, 2);
    }
}
