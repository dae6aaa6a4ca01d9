package dev.ovdsl.ops.opset.convolution;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.Spatial;
import dev.ovdsl.ops.opset.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A convolution run backwards: each element of the data spreads a filter over the result.
public interface TransposedConvolutionOp extends ConvolutionOp {
    /// The spatial sizes of the result, if they are given.
    @Nullable
    Output outputShape();

    /// What is added at the end of each spatial axis of the result.
    List<Long> outputPadding();

    @Override
    default Shape resultSizes(Shape sizes) {
        Output wanted = outputShape();
        if (wanted == null) {
            return window().spread(sizes, kernel(), outputPadding());
        }
        Shape result = Spatial.sizesIn(wanted, "output_shape", window().check(sizes, kernel()));
        Window.checkLength("output_padding", outputPadding(), result.hasRank() ? result.rank() : -1);
        return result;
    }
}
