package dev.ovdsl.dsl.einx;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.lower.EinsumLowering;
import dev.ovdsl.dsl.einx.lower.PlainLowering;
import dev.ovdsl.dsl.einx.lower.SolvedCall;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Suggestions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/// The registry of backends. A call takes the one that its option `"backend"` gives, as a name or as itself; without
/// that, the registered one of the highest priority that has the operation.
public final class Backends {
    /// Plain ops, such as Reshape, Transpose and MatMul, for every operation.
    public static final Backend NUMPYLIKE = new Backend(
            "numpylike",
            -1,
            PlainLowering.ALL.keySet(),
            call -> requireNonNull(PlainLowering.ALL.get(call.operation()))
                    .build()
                    .apply(call));

    /// The Einsum op for `id`, `sum`, `multiply` and `dot`. Integers and booleans get plain ops, which are exact.
    public static final Backend EINSUM =
            new Backend("einsum", -2, EinsumLowering.OPERATIONS, call -> EinsumLowering.build(call, NUMPYLIKE::lower));

    /// The better of the two for each operation. On the CPU that is plain ops for all of them, `dot` included.
    public static final Backend DEFAULT = combining("default", 0, NUMPYLIKE, EINSUM);

    static final String OPTION = "backend";

    /// Highest priority first and, among equals, the latest.
    private static final List<Backend> REGISTERED = new CopyOnWriteArrayList<>(List.of(DEFAULT, NUMPYLIKE, EINSUM));

    private Backends() {}

    /// Takes a backend out of the registry again.
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    /// A backend that hands each operation to the first of `backends` that has it.
    public static Backend combining(String name, int priority, Backend... backends) {
        List<Backend> all = List.of(backends);
        var operations = all.stream().flatMap(backend -> backend.operations().stream());
        return new Backend(
                name,
                priority,
                operations.collect(toSet()),
                call -> firstFor(call, all).lower(call));
    }

    /// Adds a backend, for all threads. With a priority of 0 or more it replaces the default for its operations.
    public static synchronized Registration register(Backend backend) {
        Problem.require(backend != null, "The backend is null");
        if (names().contains(backend.name())) {
            throw new BackendException("A backend called \"" + backend.name() + "\" is registered already");
        }
        int higher = (int) REGISTERED.stream()
                .filter(other -> other.priority() > backend.priority())
                .count();
        REGISTERED.add(higher, backend);
        return () -> unregister(backend);
    }

    /// The registered backend with this name.
    public static Backend get(String name) {
        return REGISTERED.stream()
                .filter(backend -> backend.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BackendException("No backend is called \"%s\"; there are %s.%s"
                        .formatted(name, names(), Suggestions.didYouMean(String.valueOf(name), names()))));
    }

    /// The names of the registered backends, highest priority first.
    public static List<String> names() {
        return REGISTERED.stream().map(Backend::name).toList();
    }

    static List<Tensor> lower(SolvedCall call) {
        Backend backend = switch (call.options().get(OPTION)) {
            case null -> firstFor(call, REGISTERED);
            case Backend given -> given;
            case Object name -> get(name.toString());
        };
        return backend.lower(call);
    }

    private static synchronized void unregister(Backend backend) {
        REGISTERED.remove(backend);
    }

    private static Backend firstFor(SolvedCall call, List<Backend> backends) {
        return backends.stream()
                .filter(backend -> backend.operations().contains(call.operation()))
                .findFirst()
                .orElseThrow();
    }
}
