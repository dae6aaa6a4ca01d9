package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.Rounding;
import dev.ovdsl.ops.opset.Spatial;
import dev.ovdsl.ops.opset.Window;
import java.util.List;
import java.util.Map;

/// An op that slides a window over each channel of data laid out as `[batch, channels, spatial axes...]`.
public interface PoolingOp extends Operation {
    /// The input.
    Output data();

    /// The window's size along each spatial axis.
    List<Long> kernel();

    /// How the window slides.
    Window window();

    /// What becomes of a last window that does not fit.
    Rounding roundingType();

    /// The type of a result with one element a window.
    default TensorType pooled() {
        require(!kernel().isEmpty() && kernel().size() <= 3, "kernel %s must have 1 to 3 sizes", kernel());
        window().forbidCropping();
        Shape sizes = window().slide(Spatial.of(data().shape()), kernelShape(), roundingType());
        return Spatial.like(data(), data().shape().dim(1), sizes);
    }

    @Override
    default void adjustIr(Map<String, String> attributes) {
        window().adjustIr(attributes, Spatial.of(data().shape()), kernelShape());
    }

    private Shape kernelShape() {
        return Shape.ofDims(kernel().stream()
                .map(size -> Spatial.positive(size, "a kernel's size"))
                .toList());
    }
}
