package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.Spatial;

/// An op that divides the spatial axes into a given number of windows, whatever their size.
public interface AdaptivePoolingOp extends Operation {
    /// The input.
    Output data();

    /// The number of windows along each spatial axis.
    Output outputShape();

    /// The type of a result with one element a window.
    default TensorType pooled() {
        Shape sizes = Spatial.sizesIn(outputShape(), "output_shape", Spatial.of(data().shape()));
        require(!sizes.hasRank() || (sizes.rank() >= 1 && sizes.rank() <= 3), "output_shape must hold 1 to 3 sizes");
        return Spatial.like(data(), data().shape().dim(1), sizes);
    }
}
