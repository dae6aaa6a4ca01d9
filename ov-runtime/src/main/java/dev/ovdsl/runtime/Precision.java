package dev.ovdsl.runtime;

/// How exactly a device computes.
public enum Precision {
    /// The model's own types, with no rounding that it does not ask for. This is the default.
    ACCURATE,

    /// Whatever is fastest on the device, as OpenVINO does by itself: bf16 or f16 arithmetic where the hardware has
    /// it, 8-bit activations before compressed weights, and an 8-bit attention cache.
    FAST,

    /// As [#FAST], with bf16 arithmetic where the device can.
    BF16,

    /// As [#FAST], with f16 arithmetic where the device can.
    F16
}
