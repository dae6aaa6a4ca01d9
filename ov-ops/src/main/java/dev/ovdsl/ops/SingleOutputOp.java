package dev.ovdsl.ops;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// An operation with exactly one output.
public interface SingleOutputOp extends Operation {
    /// The type and shape of the output.
    TensorType infer();

    /// What is known of the output's elements; see [Operation#inferValues].
    default @Nullable List<Dim> values(TensorType type) {
        return null;
    }

    @Override
    default List<TensorType> inferOutputs() {
        return List.of(infer());
    }

    @Override
    default @Nullable List<Dim> inferValues(int output, TensorType type) {
        return values(type);
    }
}
