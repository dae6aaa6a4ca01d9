package dev.ovdsl.ops.dispatch;

import com.google.common.primitives.Primitives;
import dev.ovdsl.ops.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A parameter of an overload. It takes an instance of any of its types.
///
/// @param name what a named argument calls it
/// @param types a union of classes
/// @param kind whether it must be given, and how often
/// @param fallback the value of an optional parameter that is left out
public record Param(
        String name,
        List<Class<?>> types,
        Kind kind,
        @Nullable Object fallback) {
    /// How a parameter is given.
    public enum Kind {
        /// Once.
        REQUIRED,
        /// At most once. A null argument counts as left out.
        OPTIONAL,
        /// It takes the remaining positional arguments as a list; parameters after it can only be named.
        REST
    }

    /// Copies the types.
    public Param {
        Problem.require(!types.isEmpty(), "The parameter %s needs a type", name);
        types = List.copyOf(types);
    }

    /// A required parameter. Several types make a union, and a primitive type stands for its box.
    public static Param of(String name, Class<?>... types) {
        var boxed = new ArrayList<Class<?>>();
        for (Class<?> type : types) {
            boxed.add(Primitives.wrap(type));
        }
        return new Param(name, boxed, Kind.REQUIRED, null);
    }

    /// This parameter made optional, with the value that it has when left out.
    public Param orElse(@Nullable Object value) {
        return new Param(name, types, Kind.OPTIONAL, value);
    }

    /// This parameter made to take all remaining positional arguments.
    public Param rest() {
        return new Param(name, types, Kind.REST, null);
    }

    @Override
    public String toString() {
        String suffix = kind == Kind.REQUIRED ? "" : kind == Kind.OPTIONAL ? "?" : "...";
        return name + suffix + ": " + types.stream().map(Class::getSimpleName).collect(Collectors.joining(" | "));
    }

    /// Whether an argument of this class fits; `Void` is the class of null.
    boolean accepts(Class<?> argument) {
        return argument == Void.class ? kind == Kind.OPTIONAL : covers(argument);
    }

    /// Whether this parameter describes such an argument at least as closely as `other`. The members of the unions
    /// that the argument matches decide; if those are alike, the smaller union is closer.
    boolean isAsCloseAs(Param other, Class<?> argument) {
        Param mine = matching(argument);
        Param theirs = other.matching(argument);
        return theirs.isRefinedBy(mine) && (!mine.isRefinedBy(theirs) || isWithin(other) || !other.isWithin(this));
    }

    /// The classes that both parameters take, as far as one's type extends the other's.
    List<Class<?>> commonTypes(Param other) {
        var common = new ArrayList<Class<?>>();
        types.stream().filter(other::covers).forEach(common::add);
        other.types.stream().filter(this::covers).forEach(common::add);
        return common.stream().distinct().toList();
    }

    private boolean covers(Class<?> argument) {
        for (Class<?> type : types) {
            if (type.isAssignableFrom(argument)) {
                return true;
            }
        }
        return false;
    }

    private boolean isWithin(Param other) {
        return types.stream().allMatch(other::covers);
    }

    private boolean isRefinedBy(Param other) {
        return types.stream().allMatch(type -> other.types.stream().anyMatch(type::isAssignableFrom));
    }

    private Param matching(Class<?> argument) {
        List<Class<?>> matched =
                types.stream().filter(type -> type.isAssignableFrom(argument)).toList();
        return matched.isEmpty() ? this : new Param(name, matched, kind, fallback);
    }
}
