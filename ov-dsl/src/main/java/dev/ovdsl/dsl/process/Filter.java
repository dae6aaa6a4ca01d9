package dev.ovdsl.dsl.process;

/// How a resize finds the new pixels.
public enum Filter {
    /// The nearest pixel, as Pillow's `NEAREST`.
    NEAREST,
    /// Between the four nearest pixels, as OpenCV's `INTER_LINEAR`. It does not smooth when it shrinks.
    LINEAR,
    /// Pillow's `BILINEAR`, which smooths when it shrinks.
    BILINEAR,
    /// Pillow's `BICUBIC`, which smooths when it shrinks.
    BICUBIC
}
