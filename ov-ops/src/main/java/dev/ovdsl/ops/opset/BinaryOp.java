package dev.ovdsl.ops.opset;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An elementwise op on two inputs that broadcast.
public interface BinaryOp extends SingleOutputOp {
    /// The left input.
    Output a();

    /// The right input.
    Output b();

    /// How the shapes are matched.
    Broadcasting broadcasting();

    /// The element type of the result.
    default ElementType resultType() {
        return a().type();
    }

    /// Checks what the ports and the shapes leave open.
    default void validate() {}

    /// The op on one pair of integer elements, as far as they are known; null if this op does not say.
    default @Nullable Dim apply(Dim left, Dim right) {
        return null;
    }

    @Override
    default TensorType infer() {
        validate();
        return a().tensorType()
                .with(broadcasting().apply(a().shape(), b().shape()))
                .with(resultType());
    }

    @Override
    default @Nullable List<Dim> values(TensorType type) {
        if (a().values() == null && b().values() == null) {
            return null;
        }
        int count = (int) type.shape().elements().value();
        List<Dim> left = Values.spread(a(), count);
        List<Dim> right = Values.spread(b(), count);
        var values = new ArrayList<Dim>(count);
        for (int i = 0; i < count; i++) {
            Dim value = apply(left.get(i), right.get(i));
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        return values;
    }

    @Override
    default void adjustIr(Map<String, String> attributes) {
        broadcasting().adjustIr(attributes);
    }
}
