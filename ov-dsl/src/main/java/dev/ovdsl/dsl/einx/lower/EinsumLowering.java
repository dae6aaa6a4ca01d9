package dev.ovdsl.dsl.einx.lower;

import static java.util.stream.Collectors.joining;

import dev.ovdsl.dsl.Operands;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.ops.opset.matrix.MatrixOps;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// `id`, `sum`, `multiply` and `dot` as the Einsum op, with reshapes around it for the groups.
public final class EinsumLowering {
    /// The operations that an Einsum can do.
    public static final Set<String> OPERATIONS = Set.of("id", "sum", "multiply", "dot");

    private static final String LABELS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    private EinsumLowering() {}

    /// Builds the call. The CPU's Einsum is not exact for integers, so only floats get one, and the rest goes to
    /// `plain`.
    public static List<Tensor> build(SolvedCall call, Function<SolvedCall, List<Tensor>> plain) {
        long axes = call.inputs().stream()
                .flatMap(input -> input.layout().blocks().stream())
                .flatMap(block -> block.axes().stream())
                .distinct()
                .count();
        if (axes > LABELS.length()
                || !call.inputs().stream()
                        .allMatch(input -> input.tensor().type().isFloat())) {
            return plain.apply(call);
        }
        return call.operation().equals("id")
                ? Blocks.rearrange(call, (block, layout) -> einsum(List.of(block), layout))
                : List.of(einsum(call.inputs(), call.output()).tensor());
    }

    private static View einsum(List<View> operands, Layout output) {
        List<View> flat = operands.stream()
                .map(view -> view.to(oneAxisEach(view.layout())))
                .toList();
        List<Axis> all = flat.stream()
                .flatMap(view -> view.layout().axes().stream())
                .distinct()
                .toList();
        // An axis that is dropped stays until the end, where it is checked to have size 1.
        var kept = new ArrayList<>(output.axes(all::contains));
        all.stream().filter(axis -> !axis.bracketed() && !output.has(axis)).forEach(kept::add);
        Layout result = new Layout(kept.stream().map(List::of).toList());
        if (flat.size() == 1 && flat.getFirst().layout().equals(result)) {
            return operands.getFirst().to(output);
        }
        String inputs = flat.stream().map(view -> labels(view.layout(), all)).collect(joining(","));
        List<Tensor> tensors =
                Operands.of(flat.stream().map(View::tensor).toList()).promoted();
        return new View(Tensor.of(MatrixOps.einsum(tensors, inputs + "->" + labels(result, all))), result).to(output);
    }

    private static Layout oneAxisEach(Layout layout) {
        return layout.withoutUnits().isolate(_ -> true).squeezed();
    }

    private static String labels(Layout layout, List<Axis> all) {
        return layout.axes().stream()
                .map(axis -> String.valueOf(LABELS.charAt(all.indexOf(axis))))
                .collect(joining());
    }
}
