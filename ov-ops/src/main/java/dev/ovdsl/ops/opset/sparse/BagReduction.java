package dev.ovdsl.ops.opset.sparse;

/// How the rows of one bag are combined.
public enum BagReduction {
    /// Their sum, weighted if weights are given.
    SUM,
    /// Their mean, which takes no weights.
    MEAN
}
