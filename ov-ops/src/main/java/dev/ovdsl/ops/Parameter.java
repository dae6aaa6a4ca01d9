package dev.ovdsl.ops;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// An input of a model or of a body.
public record Parameter(ElementType elementType, Shape shape) implements SingleOutputOp {
    /// The description of this op.
    public static final OpType TYPE =
            new OpType(
                    "Parameter",
                    "Parameter",
                    "opset1",
                    List.of(),
                    List.of(
                            new Attribute("element_type", ElementType.class, false, null),
                            new Attribute("shape", Shape.class, false, null))) {
                @Override
                public Operation make(@Nullable Object[] slots) {
                    return new Parameter(
                            (ElementType) Objects.requireNonNull(slots[0]), (Shape) Objects.requireNonNull(slots[1]));
                }

                @Override
                public @Nullable Object[] slots(Operation op) {
                    return new Object[] {((Parameter) op).elementType(), ((Parameter) op).shape()};
                }
            };

    /// A new bare Parameter node: it belongs to no graph, and becomes an input of any model that needs it.
    public static Output of(ElementType elementType, Shape shape) {
        Problem.require(elementType != null && shape != null, "An input needs an element type and a shape");
        return Node.create(TYPE, new Object[] {elementType, shape}).output();
    }

    @Override
    public TensorType infer() {
        return new TensorType(elementType, shape);
    }

    @Override
    public boolean isPure() {
        return false;
    }
}
