package dev.ovdsl.ops;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// An input of an op, as its record declares it.
///
/// @param name the specification's name
/// @param accepts the element types that it takes
/// @param variable ports with the same variable have the same element type; empty for a port that stands alone
/// @param ranks the ranks that it takes; empty for any
/// @param arity how many values it takes
/// @param fallback the literal that stands in when it is left out and the IR needs it, or null
/// @param fileFallback the whole number that it stands for when a file leaves it out; null if that is `fallback` too
public record InputPort(
        String name,
        Accepts accepts,
        String variable,
        List<Integer> ranks,
        Arity arity,
        @Nullable String fallback,
        @Nullable Integer fileFallback) {

    /// A port with no default.
    public InputPort(String name, Accepts accepts, String variable, List<Integer> ranks, Arity arity) {
        this(name, accepts, variable, ranks, arity, null, null);
    }

    /// How many values a port takes. Optional ports follow the others, and a variadic one is the last.
    public enum Arity {
        ONE,
        OPTIONAL,
        VARIADIC
    }

    /// Whether a call must give this input.
    public boolean isRequired() {
        return arity != Arity.OPTIONAL && fallback == null;
    }

    /// Whether this port and `other` must have the same element type.
    public boolean sharesTypeWith(InputPort other) {
        return !variable.isEmpty() && variable.equals(other.variable);
    }

    void check(Output input) {
        if (!accepts.test(input.type())) {
            throw Problem.of("%s must have %s, not %s", name, accepts.description(), input.type());
        }
        Shape shape = input.shape();
        if (!ranks.isEmpty() && shape.hasRank() && !ranks.contains(shape.rank())) {
            String allowed =
                    String.join(" or ", ranks.stream().map(String::valueOf).toList());
            throw Problem.of("%s must have rank %s, not %d", name, allowed, shape.rank());
        }
    }
}
