package dev.ovdsl.ops.dispatch;

import dev.ovdsl.ops.Suggestions;
import dev.ovdsl.ops.dispatch.Param.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How the arguments of a call of some shape fall on an overload's parameters, or why they do not.
final class Binding<R> {
    final Overload<R> overload;
    private final CallShape call;
    private final int[] paramOf;

    /// Why the overload does not fit; null if it does.
    final @Nullable String misfit;

    Binding(Overload<R> overload, CallShape call) {
        this.overload = overload;
        this.call = call;
        this.paramOf = new int[call.classes.length];
        this.misfit = bind();
    }

    R invoke(@Nullable Object[] arguments) {
        List<Param> params = overload.params();
        @Nullable Object[] values = new Object[params.size()];
        List<@Nullable Object> rest = overload.rest() < 0 ? List.of() : new ArrayList<>();
        for (int i = 0; i < arguments.length; i++) {
            if (paramOf[i] == overload.rest()) {
                rest.add(arguments[i]);
            } else {
                values[paramOf[i]] = arguments[i];
            }
        }
        for (int i = 0; i < values.length; i++) {
            if (values[i] == null) {
                values[i] = i == overload.rest() ? rest : params.get(i).fallback();
            }
        }
        return overload.body().apply(new Arguments(params, values));
    }

    /// Whether this is the more specific of the two: by types, and on a tie by leaving less to defaults.
    boolean beats(Binding<R> other) {
        return isAsCloseAs(other) && (!other.isAsCloseAs(this) || looseness() < other.looseness());
    }

    private boolean isAsCloseAs(Binding<R> other) {
        for (int i = 0; i < paramOf.length; i++) {
            if (!param(i).isAsCloseAs(other.param(i), call.classes[i])) {
                return false;
            }
        }
        return true;
    }

    /// How much is left open: unused parameters count, and a rest parameter counts the more the earlier it comes.
    private int looseness() {
        return overload.rest() < 0 ? overload.params().size() : Integer.MAX_VALUE - overload.rest();
    }

    private Param param(int argument) {
        return overload.params().get(paramOf[argument]);
    }

    private @Nullable String bind() {
        List<Param> params = overload.params();
        List<String> names = params.stream().map(Param::name).toList();
        boolean[] given = new boolean[params.size()];
        for (int i = 0; i < paramOf.length; i++) {
            if (i < call.positional()) {
                paramOf[i] = overload.rest() < 0 ? i : Math.min(i, overload.rest());
                if (paramOf[i] >= params.size()) {
                    return "takes at most " + params.size() + " arguments";
                }
            } else {
                String name = call.names[i - call.positional()];
                paramOf[i] = names.indexOf(name);
                if (paramOf[i] < 0) {
                    return "has no parameter \"" + name + "\"." + Suggestions.didYouMean(name, names);
                }
                if (given[paramOf[i]]) {
                    return name + " is given twice";
                }
            }
            given[paramOf[i]] = true;
            if (!param(i).accepts(call.classes[i])) {
                return param(i).name() + " cannot be "
                        + (call.classes[i] == Void.class ? "null" : "of type " + call.classes[i].getSimpleName());
            }
        }
        for (int i = 0; i < given.length; i++) {
            if (!given[i] && params.get(i).kind() == Kind.REQUIRED) {
                return names.get(i) + " is missing";
            }
        }
        return null;
    }
}
