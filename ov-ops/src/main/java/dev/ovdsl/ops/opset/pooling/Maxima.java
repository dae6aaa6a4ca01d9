package dev.ovdsl.ops.opset.pooling;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.IndexChecks;
import java.util.List;

/// The outputs of the pooling ops that say where each maximum is.
final class Maxima {
    private Maxima() {}

    static List<TensorType> withIndices(TensorType values, ElementType indexType) {
        return List.of(values, values.with(IndexChecks.type(indexType, "index_element_type")));
    }
}
