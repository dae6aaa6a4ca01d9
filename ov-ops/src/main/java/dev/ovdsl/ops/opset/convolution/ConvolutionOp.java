package dev.ovdsl.ops.opset.convolution;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.Rounding;
import dev.ovdsl.ops.opset.Spatial;
import dev.ovdsl.ops.opset.Window;
import java.util.Map;

/// An op that slides filters over data laid out as `[batch, channels, spatial axes...]`.
public interface ConvolutionOp extends SingleOutputOp {
    /// The input.
    Output data();

    /// The weights.
    Output filters();

    /// How the filters slide.
    Window window();

    /// The spatial sizes of the filters.
    default Shape kernel() {
        return Spatial.of(filters().shape());
    }

    /// The number of channels that the filters take.
    default Dim inputChannels() {
        return filters().shape().dim(1);
    }

    /// The number of channels that the filters give.
    default Dim outputChannels() {
        return filters().shape().dim(0);
    }

    /// The spatial sizes of the result, given those of the data.
    default Shape resultSizes(Shape sizes) {
        return window().slide(sizes, kernel(), Rounding.FLOOR);
    }

    @Override
    default TensorType infer() {
        Shape shape = data().shape();
        window().check(Spatial.of(shape), kernel());
        Dim taken = inputChannels();
        if (!shape.dim(1).canBe(taken)) {
            Problem problem = Problem.of("the data has %s channels, but the filters take %s", shape.dim(1), taken);
            throw shape.dim(-1).sameAs(taken)
                    ? problem.hint("Are the channels last? Transpose the data so that they follow the batch.")
                    : problem;
        }
        return Spatial.like(data(), outputChannels(), resultSizes(Spatial.of(shape)));
    }

    @Override
    default void adjustIr(Map<String, String> attributes) {
        window().adjustIr(attributes, Spatial.of(data().shape()), kernel());
    }
}
