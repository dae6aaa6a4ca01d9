package dev.ovdsl.ops.dispatch;

import dev.ovdsl.ops.dispatch.Param.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/// One form of a multimethod. `rest` is the place of its rest parameter, or -1.
record Overload<R>(List<Param> params, int rest, Function<Arguments, ? extends R> body) {
    static <R> Overload<R> of(List<Param> params, Function<Arguments, ? extends R> body) {
        int rest = -1;
        var names = new HashSet<String>();
        for (int i = 0; i < params.size(); i++) {
            Param param = params.get(i);
            if (!names.add(param.name()) || (param.kind() == Kind.REST && rest >= 0)) {
                throw new DispatchException("An overload repeats a name or a rest parameter: " + params);
            }
            rest = param.kind() == Kind.REST ? i : rest;
        }
        return new Overload<>(List.copyOf(params), rest, body);
    }

    /// Whether no positional call can tell the two apart.
    boolean duplicates(Overload<R> other) {
        if (params.size() != other.params.size() || rest != other.rest) {
            return false;
        }
        for (int i = 0; i < params.size(); i++) {
            if (!Set.copyOf(params.get(i).types())
                    .equals(Set.copyOf(other.params.get(i).types()))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return params.stream().map(Param::toString).collect(Collectors.joining(", ", "(", ")"));
    }
}
