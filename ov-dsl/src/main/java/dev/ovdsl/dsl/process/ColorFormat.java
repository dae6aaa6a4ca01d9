package dev.ovdsl.dsl.process;

/// How an image holds its colours.
public enum ColorFormat {
    /// Red, green, blue.
    RGB,
    /// Blue, green, red, as from OpenCV or a `TYPE_3BYTE_BGR` image.
    BGR,
    /// A camera's or a decoder's frame, `[batch, height * 3 / 2, width, 1]`: brightness, and below it the rows of
    /// interleaved U and V.
    NV12
}
