package dev.ovdsl.ops.opset.convolution;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The transposed convolution: each element of the data adds a scaled filter to the result, so that a stride enlarges
/// it. The padding is cut from the result.
///
/// @param data `[batch, in, spatial axes...]`
/// @param filters `[in, out, kernel...]`
/// @param outputShape the spatial sizes of the result; only with it does `same_upper` or `same_lower` pad anything
/// @param outputPadding what to add at the end of each spatial axis of the result; zeros if empty
@Op(opset = 1)
public record ConvolutionBackpropData(
        @In(value = NUMERIC, rank = 3, maxRank = 5) Output data,
        @In(value = NUMERIC, rank = 3, maxRank = 5) Output filters,
        @In(value = INDEX, rank = 1) @Nullable Output outputShape,
        Window window,
        @Default("") List<Long> outputPadding)
        implements TransposedConvolutionOp {
    @Override
    public Dim inputChannels() {
        return filters.shape().dim(0);
    }

    @Override
    public Dim outputChannels() {
        return filters.shape().dim(1);
    }
}
