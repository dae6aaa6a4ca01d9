package dev.ovdsl.ops.opset.convolution;

import static dev.ovdsl.ops.Problem.orFail;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.Spatial;

/// Reads filters whose first axis counts groups.
final class Groups {
    private Groups() {}

    static Shape kernel(Output data, Output filters) {
        if (data.shape().hasRank() && !filters.shape().canHaveRank(data.shape().rank() + 1)) {
            throw Problem.of("the filters must have one axis more than the data")
                    .hint("Reshape the filters so that their first axis counts the groups.");
        }
        return Spatial.after(3, filters.shape());
    }

    /// The channels that all groups take together, where axis `in` has those of one.
    static Dim inputChannels(Output filters, int in) {
        return filters.shape().dim(0).times(filters.shape().dim(in));
    }

    /// The channels that all groups give together. The data's channels narrow down the number of groups.
    static Dim outputChannels(Output data, Output filters, int in, int out) {
        Shape shape = filters.shape();
        Dim channels = data.shape().dim(1);
        Dim implied = shape.dim(in).min() == 0 ? Dim.UNKNOWN : channels.exactDiv(shape.dim(in));
        Dim groups = implied == null ? null : shape.dim(0).merge(implied);
        return orFail(groups, "%s channels are not %s groups of %s", channels, shape.dim(0), shape.dim(in))
                .times(shape.dim(out));
    }
}
