package dev.ovdsl.ops;

/// An operation that only informs inference. It has no layer in the IR: its consumers read its first input.
public interface BuildOnly extends SingleOutputOp {}
