package dev.ovdsl.dsl.einx;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.BACKEND;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.lower.SolvedCall;
import dev.ovdsl.ops.Problem;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// A way to build the nodes of some einx operations, once their patterns are solved. See [Backends].
///
/// @param priority when no backend is asked for, the one with the highest that has the operation is taken
/// @param operations the names of those it has
/// @param lowering gives a tensor in the layout of each output of the call
public record Backend(String name, int priority, Set<String> operations, Function<SolvedCall, List<Tensor>> lowering) {
    /// Checks that einx has the operations.
    public Backend {
        Problem.require(name != null && operations != null && lowering != null, "No part of a backend can be null");
        operations.forEach(EinxOperation::builtIn);
        operations = Set.copyOf(operations);
    }

    /// Builds the nodes of `call`.
    public List<Tensor> lower(SolvedCall call) {
        if (!operations.contains(call.operation())) {
            throw BACKEND.of("the backend \"%s\" has only %s"
                    .formatted(
                            name, String.join(", ", operations.stream().sorted().toList())));
        }
        return lowering.apply(call);
    }

    @Override
    public String toString() {
        return name;
    }
}
