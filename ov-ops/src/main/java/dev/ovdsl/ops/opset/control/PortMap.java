package dev.ovdsl.ops.opset.control;

import java.util.List;

/// How a body is tied to its node. All numbers are places: an `input` in the node's inputs (where an If's condition is
/// 0, and a Loop's trip count and condition are 0 and 1), a `parameter` in the body's inputs, a `result` in the body's
/// outputs. An input feeds at most one parameter of a body; pass a value twice to feed two.
///
/// @param inputs what each parameter is given
/// @param outputs where each of the node's outputs comes from, in order
public record PortMap(List<In> inputs, List<Out> outputs) {
    /// Copies the lists.
    public PortMap {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
    }

    /// A way to feed a parameter.
    public sealed interface In {
        /// The place in the node's inputs.
        int input();

        /// The place in the body's inputs.
        int parameter();
    }

    /// The parameter is the input, on every trip.
    public record Whole(int input, int parameter) implements In {}

    /// The parameter is the input on the first trip, and after that the previous trip's `result`.
    public record Carried(int input, int parameter, int result) implements In {}

    /// The parameter is the next part of the input on each trip.
    public record Sliced(int input, int parameter, Slicing slicing) implements In {}

    /// A way to make an output.
    public sealed interface Out {
        /// The place in the body's outputs.
        int result();
    }

    /// The output is the result of the branch, or of the last trip.
    public record Last(int result) implements Out {}

    /// The output is the results of all trips, joined along an axis that they have.
    public record Joined(int result, Slicing slicing) implements Out {}
}
