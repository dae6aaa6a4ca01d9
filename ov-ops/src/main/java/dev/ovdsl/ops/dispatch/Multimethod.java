package dev.ovdsl.ops.dispatch;

import com.google.common.collect.Lists;
import com.google.common.primitives.Primitives;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A function with several overloads, one of which is picked by the runtime types of a call's arguments.
///
/// The most specific overload wins, whatever the order of registration. A multimethod is immutable and safe to
/// share, and remembers its choice for each combination of argument classes.
///
///     Multimethod<String> describe = Multimethod.<String>builder("describe")
///             .on(Number.class, number -> "a number")
///             .on(Integer.class, whole -> "an int")
///             .build();
///     describe.call(List.of(1));   // "an int"
public final class Multimethod<R> {
    private static final int MAX_CACHED = 1024;
    private static final String[] NO_NAMES = {};

    private final String name;
    private final List<Overload<R>> overloads;
    private final Map<CallShape, Binding<R>> cache = new ConcurrentHashMap<>();

    private Multimethod(String name, List<Overload<R>> overloads) {
        this.name = name;
        this.overloads = List.copyOf(overloads);
    }

    /// Starts a multimethod; `name` appears in its errors.
    public static <R> Builder<R> builder(String name) {
        return new Builder<>(name);
    }

    /// Calls with positional arguments.
    public R call(List<?> positional) {
        return call(positional, Map.of());
    }

    /// Calls with positional and named arguments.
    ///
    /// @throws DispatchException if no overload fits, or none of those that fit is the most specific
    public R call(List<?> positional, Map<String, ?> named) {
        @Nullable Object[] arguments = positional.toArray(new Object[positional.size() + named.size()]);
        String[] names = NO_NAMES;
        if (!named.isEmpty()) {
            names = new String[named.size()];
            int next = 0;
            for (Map.Entry<String, ?> entry : named.entrySet()) {
                arguments[positional.size() + next] = entry.getValue();
                names[next++] = String.valueOf(entry.getKey());
            }
        }
        var classes = new Class<?>[arguments.length];
        for (int i = 0; i < classes.length; i++) {
            Object argument = arguments[i];
            classes[i] = argument == null ? Void.class : argument.getClass();
        }
        var shape = new CallShape(classes, names);
        Binding<R> binding = cache.get(shape);
        if (binding == null) {
            binding = resolve(shape);
            if (cache.size() < MAX_CACHED) {
                cache.put(shape, binding);
            }
        }
        return binding.invoke(arguments);
    }

    private Binding<R> resolve(CallShape call) {
        List<Binding<R>> all = bindAll(call);
        Binding<R> best = mostSpecific(call, all);
        if (best == null) {
            throw failure("no overload takes " + call, all);
        }
        return best;
    }

    private List<Binding<R>> bindAll(CallShape call) {
        return overloads.stream().map(overload -> new Binding<>(overload, call)).toList();
    }

    /// The best of the bindings that fit, or null if none does.
    private @Nullable Binding<R> mostSpecific(CallShape call, List<Binding<R>> all) {
        List<Binding<R>> fitting =
                all.stream().filter(one -> one.misfit == null).toList();
        for (Binding<R> candidate : fitting) {
            if (fitting.stream().allMatch(other -> other == candidate || candidate.beats(other))) {
                return candidate;
            }
        }
        if (!fitting.isEmpty()) {
            throw failure(call + " is ambiguous; add an overload for it", fitting);
        }
        return null;
    }

    /// Tries the positional calls that both overloads take. A class that joins two unrelated interfaces cannot be
    /// foreseen, and is refused when it comes.
    private void checkUnambiguous(Overload<R> first, Overload<R> second) {
        var choices = new ArrayList<List<Class<?>>>();
        for (int i = 0; i < Math.min(first.params().size(), second.params().size()); i++) {
            choices.add(first.params().get(i).commonTypes(second.params().get(i)));
            if (choices.getLast().isEmpty()) {
                return;
            }
            for (List<Class<?>> classes : Lists.cartesianProduct(choices)) {
                var call = new CallShape(classes.toArray(new Class<?>[0]), NO_NAMES);
                mostSpecific(call, bindAll(call));
            }
        }
    }

    private DispatchException failure(String problem, List<Binding<R>> candidates) {
        var message = new StringBuilder(name + ": " + problem);
        for (Binding<R> candidate : candidates) {
            message.append("\n  ").append(name).append(candidate.overload);
            if (candidate.misfit != null) {
                message.append(": ").append(candidate.misfit);
            }
        }
        return new DispatchException(message.toString());
    }

    /// Collects the overloads of a [Multimethod].
    public static final class Builder<R> {
        private final String name;
        private final List<Overload<R>> overloads = new ArrayList<>();

        private Builder(String name) {
            this.name = name;
        }

        /// Adds an overload. One with the same parameter types as an earlier one is refused.
        public Builder<R> on(List<Param> params, Function<Arguments, ? extends R> body) {
            Overload<R> overload = Overload.of(params, body);
            for (Overload<R> earlier : overloads) {
                if (earlier.duplicates(overload)) {
                    throw new DispatchException(name + ": " + overload + " duplicates " + earlier);
                }
            }
            overloads.add(overload);
            return this;
        }

        /// Adds an overload of one parameter, called `value`.
        public <A> Builder<R> on(Class<A> type, Function<? super A, ? extends R> body) {
            Class<A> boxed = Primitives.wrap(type);
            return on(List.of(Param.of("value", boxed)), given -> body.apply(given.get("value", boxed)));
        }

        /// Adds an overload of two parameters, called `a` and `b`.
        public <A, B> Builder<R> on(Class<A> a, Class<B> b, BiFunction<? super A, ? super B, ? extends R> body) {
            return on(
                    List.of(Param.of("a", a), Param.of("b", b)),
                    given -> body.apply(given.get("a", Primitives.wrap(a)), given.get("b", Primitives.wrap(b))));
        }

        /// The multimethod. Overloads that would leave some call ambiguous are refused.
        public Multimethod<R> build() {
            var method = new Multimethod<>(name, overloads);
            for (int i = 0; i < overloads.size(); i++) {
                for (int j = 0; j < i; j++) {
                    method.checkUnambiguous(overloads.get(i), overloads.get(j));
                }
            }
            return method;
        }
    }
}
