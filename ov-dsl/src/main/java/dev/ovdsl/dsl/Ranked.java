package dev.ovdsl.dsl;

/// Elements in order along an axis, and the i64 indices that they had.
public record Ranked(Tensor values, Tensor indices) {}
