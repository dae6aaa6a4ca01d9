package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import org.jspecify.annotations.Nullable;

/// Rules for inputs that hold indices or lengths. Elements that are known only at run time pass.
public final class IndexChecks {
    private IndexChecks() {}

    /// The type that an attribute asks for an output of indices, which must be i32 or i64.
    public static ElementType type(ElementType type, String name) {
        require(I32_OR_I64.test(type), "%s must be i32 or i64, not %s", name, type);
        return type;
    }

    /// Requires every element to lie from `min` to `max`, both included. An input that is left out passes.
    public static void requireBetween(String name, @Nullable Output input, long min, long max) {
        long[] values = input == null ? null : input.longs();
        if (values != null) {
            for (long value : values) {
                require(value >= min, "%s holds %d, but must be at least %d", name, value, min);
                require(value <= max, "%s holds %d, but must be at most %d", name, value, max);
            }
        }
    }

    /// Requires that no element is smaller than the one before it.
    public static void requireSorted(String name, Output input) {
        long[] values = input.longs();
        for (int i = 1; values != null && i < values.length; i++) {
            require(values[i - 1] <= values[i], "%s must be sorted, but %d follows %d", name, values[i], values[i - 1]);
        }
    }
}
