package dev.ovdsl.ops.opset.normalization;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.Axes;

/// The checks that normalisations share.
final class Norms {
    private Norms() {}

    /// The type of `data`, whose axis 1 must be as long as each of the `vectors`.
    static TensorType byChannel(Output data, Output... vectors) {
        Shape shape = data.shape();
        require(!shape.hasRank() || shape.rank() > 1, "data needs a batch axis and a channel axis");
        Dim channels = shape.dim(1);
        for (Output vector : vectors) {
            Dim length = vector.shape().dim(0);
            channels = orFail(
                    channels.merge(length), "there are %s channels, but a vector has %s values", channels, length);
        }
        return data.tensorType().with(shape.with(1, channels));
    }

    /// Checks that `axes` are axes of `data`.
    static void checkAxes(Output data, Output axes) {
        if (!data.shape().hasRank()) {
            return;
        }
        int rank = data.shape().rank();
        Dim count = axes.shape().elements();
        require(count.min() <= rank, "there are %s axes to normalise, but data has %d", count, rank);
        long[] given = axes.longs();
        if (given != null) {
            Axes.normalize(given, rank);
        }
    }
}
