package dev.ovdsl.ops.opset;

/// What becomes of a last window that runs past the padded data.
public enum Rounding {
    /// It is dropped.
    FLOOR,
    /// It is kept.
    CEIL,
    /// It is kept, but a last window that starts after the data is dropped, as in PyTorch.
    CEIL_TORCH
}
