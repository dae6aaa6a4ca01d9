package dev.ovdsl.ops;

/// An enum whose constants are not spelt in the IR as their names in lower case.
public interface IrSpelled {
    /// The IR's spelling.
    String irName();
}
