package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.TensorType;
import java.util.List;

/// The outputs of the pooling ops that say where each maximum is.
final class Maxima {
    private Maxima() {}

    static List<TensorType> withIndices(TensorType values, ElementType indexType) {
        require(I32_OR_I64.test(indexType), "index_element_type must be i32 or i64, not %s", indexType);
        return List.of(values, values.with(indexType));
    }
}
