package dev.ovdsl.ops.opset.sequence;

/// The order in which a recurrent layer walks its sequence.
public enum Direction {
    /// From the first step to the last.
    FORWARD,
    /// From the last step to the first.
    REVERSE,
    /// Both ways, each with its own weights and states.
    BIDIRECTIONAL
}
