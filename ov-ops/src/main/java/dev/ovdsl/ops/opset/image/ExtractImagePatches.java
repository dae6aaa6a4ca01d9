package dev.ovdsl.ops.opset.image;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AutoPad;
import dev.ovdsl.ops.opset.Rounding;
import dev.ovdsl.ops.opset.Spatial;
import dev.ovdsl.ops.opset.Window;
import java.util.List;

/// Stacks the pixels of each window along the channels, ordered by row, then column, then channel.
///
/// @param data `[batch, channels, height, width]`
/// @param sizes the window's height and width
/// @param strides the step from one window to the next, down and across
/// @param rates the distance between a window's pixels, down and across
/// @param autoPad `valid`, `same_upper` or `same_lower`
@Op(opset = 3)
public record ExtractImagePatches(
        @In(rank = 4) Output data,
        List<Long> sizes,
        @Default("1,1") List<Long> strides,
        @Default("1,1") List<Long> rates,
        @Default("valid") AutoPad autoPad)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        require(autoPad != AutoPad.EXPLICIT, "auto_pad must be valid, same_upper or same_lower");
        Shape kernel = pair(sizes, "sizes");
        pair(strides, "strides");
        pair(rates, "rates");
        var window = new Window(strides, rates, List.of(), List.of(), autoPad);
        Shape patches = window.slide(Spatial.of(data.shape()), kernel, Rounding.FLOOR);
        return Spatial.like(data, data.shape().dim(1).times(kernel.elements()), patches);
    }

    private static Shape pair(List<Long> values, String name) {
        require(values.size() == 2, "%s %s must hold two numbers", name, values);
        return Shape.of(Spatial.positive(values.get(0), name), Spatial.positive(values.get(1), name));
    }
}
