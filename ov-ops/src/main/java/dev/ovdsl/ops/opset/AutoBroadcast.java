package dev.ovdsl.ops.opset;

/// How an elementwise op matches the shapes of its inputs.
public enum AutoBroadcast {
    /// The shapes must be equal.
    NONE,
    /// Axes are paired from the end, and a size of 1 stretches.
    NUMPY,
    /// PaddlePaddle's rule: the second input is laid along the first from a given axis.
    PDPD
}
