package dev.ovdsl.ops;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A fixed array. A constant belongs to no graph and fits any.
public record Constant(NdArray value) implements SingleOutputOp {
    /// The description of this op.
    public static final OpType TYPE =
            new OpType(
                    "Constant",
                    "Const",
                    "opset1",
                    List.of(),
                    List.of(new Attribute("value", NdArray.class, false, null))) {
                @Override
                public Operation make(@Nullable Object[] slots) {
                    return new Constant((NdArray) Objects.requireNonNull(slots[0]));
                }

                @Override
                public @Nullable Object[] slots(Operation op) {
                    return new Object[] {((Constant) op).value()};
                }
            };

    /// A new Constant node that holds `value`.
    public static Output of(NdArray value) {
        return Node.create(TYPE, new Object[] {value}).output();
    }

    @Override
    public TensorType infer() {
        return new TensorType(value.type(), value.shape());
    }
}
