package dev.ovdsl.ops;

/// A symbolic tensor: an [Output], or a richer view of one. Every factory takes either.
public interface Operand {
    /// The output of the node that computes this value.
    Output output();

    /// The element type.
    default ElementType type() {
        return output().type();
    }

    /// The shape, as far as it is known while building.
    default Shape shape() {
        return output().shape();
    }
}
