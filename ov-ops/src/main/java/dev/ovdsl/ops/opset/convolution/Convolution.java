package dev.ovdsl.ops.opset.convolution;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Window;

/// Slides filters over one, two or three spatial axes and sums the products over the input channels. The filters are
/// not flipped, and there is no bias.
///
/// @param data `[batch, in, spatial axes...]`
/// @param filters `[out, in, kernel...]`
@Op(opset = 1)
public record Convolution(
        @In(value = NUMERIC, rank = 3, maxRank = 5) Output data,
        @In(value = NUMERIC, rank = 3, maxRank = 5) Output filters,
        Window window)
        implements ConvolutionOp {}
