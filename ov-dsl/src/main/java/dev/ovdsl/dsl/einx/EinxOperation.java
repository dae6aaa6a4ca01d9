package dev.ovdsl.dsl.einx;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.CALLBACK;
import static dev.ovdsl.dsl.einx.parse.Fault.Kind.OPERAND;
import static dev.ovdsl.dsl.einx.parse.Fault.Kind.SEMANTIC;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.lower.PlainLowering;
import dev.ovdsl.dsl.einx.lower.SolvedCall;
import dev.ovdsl.dsl.einx.parse.Pattern;
import dev.ovdsl.dsl.einx.solve.Completion;
import dev.ovdsl.dsl.einx.solve.Family;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.dsl.einx.solve.Solution;
import dev.ovdsl.dsl.einx.solve.Solver;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.Suggestions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// An operation that takes a pattern: one of einx's own, or one that [Adapters] made of a function.
public final class EinxOperation {
    private static final String KEEP_DIMS = "keepdims";

    private final String name;
    private final Family family;
    private final Set<String> options;
    private final UnaryOperator<ElementType> meeting;
    private final Function<SolvedCall, List<Tensor>> lowering;

    EinxOperation(
            String name,
            Family family,
            Set<String> options,
            UnaryOperator<ElementType> meeting,
            Function<SolvedCall, List<Tensor>> lowering) {
        this.name = name;
        this.family = family;
        this.options = new HashSet<>(options);
        this.meeting = meeting;
        this.lowering = lowering;
        if (family == Family.REDUCE) {
            this.options.add(KEEP_DIMS);
        }
    }

    static EinxOperation builtIn(@Nullable String name) {
        PlainLowering plain = name == null ? null : PlainLowering.ALL.get(name);
        if (name == null || plain == null) {
            throw new BackendException("einx has no operation \"" + name + "\"." + hint(String.valueOf(name)));
        }
        Set<String> options = name.equals("roll") ? Set.of(Backends.OPTION, "shift") : Set.of(Backends.OPTION);
        return new EinxOperation(name, plain.family(), options, plain.meeting(), Backends::lower);
    }

    /// Users of einops and NumPy know some of the operations by other names.
    private static String hint(String unknown) {
        return switch (unknown) {
            case "rearrange", "repeat" -> " Use \"id\".";
            case "einsum" -> " Use \"dot\".";
            default -> Suggestions.didYouMean(unknown, PlainLowering.ALL.keySet());
        };
    }

    /// The name that errors use.
    public String name() {
        return name;
    }

    /// Applies the operation to the operands. A `Map` after them gives sizes and options.
    public Tensor apply(String pattern, Object... operandsThenSizes) {
        Invocation call = Invocation.spread(name, pattern, operandsThenSizes);
        return call.run(parsed -> {
            if (family == Family.ID && parsed.outputs().size() > 1) {
                throw SEMANTIC.of("the pattern has several outputs; call Einx.split for them");
            }
            return results(call, parsed).getFirst();
        });
    }

    List<Tensor> results(Invocation call) {
        return call.run(parsed -> results(call, parsed));
    }

    private List<Tensor> results(Invocation call, Pattern parsed) {
        var sizes = new HashMap<>(call.sizes());
        Map<String, Object> chosen = takeOptions(sizes, parsed);
        if (!(chosen.getOrDefault(KEEP_DIMS, false) instanceof Boolean keepDims)) {
            throw OPERAND.of("\"keepdims\" is true or false, not " + chosen.get(KEEP_DIMS));
        }
        Pattern pattern = Completion.complete(family, parsed, keepDims);
        var inputs = new Inputs(call);
        Solution solution = new Solver(pattern, inputs.values(), sizes).layouts(family);
        List<Layout> outputs = solution.outputs();
        var solved = new SolvedCall(name, inputs.views(family, solution, meeting), outputs, chosen);
        List<Tensor> results = lowering.apply(solved);
        if (results == null || results.size() != outputs.size()) {
            throw CALLBACK.of("the backend must return one tensor for each output, not " + results);
        }
        return IntStream.range(0, outputs.size())
                .mapToObj(i -> withSolvedSizes(results.get(i), outputs.get(i).shape()))
                .toList();
    }

    private Map<String, Object> takeOptions(Map<String, Object> sizes, Pattern pattern) {
        for (var axis : pattern.names()) {
            if (options.contains(axis.id())) {
                throw SEMANTIC.at(
                        pattern.spans(axis.id()),
                        "\"" + axis.id() + "\" is an option of this operation; rename the axis");
            }
        }
        var chosen = new HashMap<>(sizes);
        chosen.keySet().retainAll(options);
        sizes.keySet().removeAll(options);
        return Map.copyOf(chosen);
    }

    /// The solver knows names and numbers that the ops' own inference can lose.
    private static Tensor withSolvedSizes(Tensor result, Shape solved) {
        Shape shape = Inputs.checked("the backend", result, solved).shape();
        for (int i = 0; i < solved.rank(); i++) {
            Dim own = shape.dim(i);
            Dim known = solved.dim(i);
            if (!own.isStatic() && (known.isStatic() || (own.name() == null && known.name() != null))) {
                shape = shape.with(i, known);
            }
        }
        return shape.equals(result.shape()) ? result : result.expectShape(shape);
    }

    @Override
    public String toString() {
        return name;
    }
}
