package dev.ovdsl.ops;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A positive number times named sizes, such as `12*batch*tokens`. Products are kept so that a reshape which merges
/// axes can be undone with the names intact.
record Symbol(long factor, List<String> names) {
    static Symbol constant(long value) {
        return new Symbol(value, List.of());
    }

    /// The product, or null if it is too large to keep: each squaring would double the names.
    @Nullable
    Symbol times(Symbol other) {
        if (factor > Long.MAX_VALUE / other.factor || names.size() + other.names.size() > Shape.MAX_RANK) {
            return null;
        }
        var all = new ArrayList<>(names);
        all.addAll(other.names);
        all.sort(null);
        return new Symbol(factor * other.factor, List.copyOf(all));
    }

    /// The quotient, or null unless every factor of `divisor` cancels.
    @Nullable
    Symbol over(Symbol divisor) {
        var rest = new ArrayList<>(names);
        for (String name : divisor.names) {
            if (!rest.remove(name)) {
                return null;
            }
        }
        return factor % divisor.factor == 0 ? new Symbol(factor / divisor.factor, List.copyOf(rest)) : null;
    }

    @Override
    public String toString() {
        return (factor == 1 ? "" : factor + "*") + String.join("*", names);
    }
}
