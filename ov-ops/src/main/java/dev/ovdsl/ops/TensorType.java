package dev.ovdsl.ops;

/// An element type and a shape: what inference knows of a value.
public record TensorType(ElementType type, Shape shape) {
    /// The same element type with another shape.
    public TensorType with(Shape newShape) {
        return newShape.equals(shape) ? this : new TensorType(type, newShape);
    }

    /// The same shape with another element type.
    public TensorType with(ElementType newType) {
        return newType == type ? this : new TensorType(newType, shape);
    }

    @Override
    public String toString() {
        return type.irName() + shape;
    }
}
