package dev.ovdsl.runtime;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Shape;

/// An input or output of a compiled model.
public record PortInfo(String name, ElementType type, Shape shape) {
    @Override
    public String toString() {
        return name + ": " + type + shape;
    }
}
