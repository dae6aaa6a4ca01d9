package dev.ovdsl.ops.opset.shape;

/// How the channels of [DepthToSpace] and [SpaceToDepth] are laid out.
public enum DepthOrder {
    /// As `[block, ..., block, channel]`; ONNX calls this DCR.
    BLOCKS_FIRST,
    /// As `[channel, block, ..., block]`; ONNX calls this CRD, and PyTorch's pixel shuffle uses it.
    DEPTH_FIRST
}
