package dev.ovdsl.ops.opset.detection;

/// How four numbers describe a box.
public enum BoxEncoding {
    /// Two opposite corners: y1, x1, y2, x2.
    CORNER,
    /// The centre's x and y, the width and the height.
    CENTER
}
