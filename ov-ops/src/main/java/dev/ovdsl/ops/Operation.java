package dev.ovdsl.ops;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a node computes: a record whose [Output] components are its inputs and whose others are its attributes.
///
/// Element types and ranks that the ports declare are checked before any method here is called.
public interface Operation {
    /// The type and shape of each output.
    ///
    /// @throws OvException if the inputs or attributes are invalid; [Problem] can add a hint
    List<TensorType> inferOutputs();

    /// What is known of the elements of an output, in row-major order, or null. Asked only of small integer and
    /// boolean outputs with a static shape.
    default @Nullable List<Dim> inferValues(int output, TensorType type) {
        return null;
    }

    /// Whether equal inputs always give equal results, so that equal nodes can be shared.
    default boolean isPure() {
        return true;
    }

    /// Changes the attributes about to be written to IR, for an op whose file form is irregular.
    default void adjustIr(Map<String, String> attributes) {}
}
