package dev.ovdsl.dsl.einx.solve;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.SEMANTIC;
import static dev.ovdsl.dsl.einx.parse.Fault.count;

import dev.ovdsl.dsl.einx.parse.Expr;
import dev.ovdsl.dsl.einx.parse.Expr.Concat;
import dev.ovdsl.dsl.einx.parse.Expr.Name;
import dev.ovdsl.dsl.einx.parse.Pattern;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;

/// What each family of operations demands of a solved pattern.
final class Rules {
    private static final String SAME_BRACKETS = "the output must have the same axes in brackets, in the same order";

    private Rules() {}

    /// What can be told before solving, which would stumble over it with a message that hides the cause.
    static void checkWritten(Family family, Pattern pattern) {
        for (List<Expr> output : pattern.outputs()) {
            var seen = new HashSet<String>();
            Expr.forEachName(Expr.replace(output, Concat.class, _ -> List.of()), (name, bracketed) -> {
                if (!bracketed && !seen.add(name.id())) {
                    throw SEMANTIC.at(pattern.spans(name.id()), "an output cannot repeat \"" + name.text() + "\"");
                }
            });
        }
        List<Name> along = Expr.bracketed(pattern.inputs().getFirst());
        List<Name> kept = Expr.bracketed(pattern.outputs().getFirst());
        if (family.keepsBrackets()
                && !along.stream()
                        .map(Name::id)
                        .toList()
                        .equals(kept.stream().map(Name::id).toList())) {
            throw SEMANTIC.at(Expr.spans(Expr.bracketed(pattern.items())), SAME_BRACKETS);
        }
    }

    static void check(Family family, Solution solution) {
        List<Layout> inputs = solution.inputs();
        if (family == Family.ID) {
            checkBlocks(blocks(inputs), blocks(solution.outputs()));
            return;
        }
        Layout output = solution.outputs().getFirst();
        checkNoRepeats(output);
        List<Axis> along = inputs.getFirst().axes(Axis::bracketed);
        if (family.keepsBrackets()) {
            checkSameBrackets(along, output.axes(Axis::bracketed));
        }
        switch (family) {
            case DOT -> checkContracted(inputs);
            case SORT -> require(along.size() == 1, along, "exactly one axis must be in brackets");
            case FIND -> checkCoordinates(along, List.of(output));
            case GET_AT -> checkCoordinates(along, inputs.subList(1, inputs.size()));
            case UPDATE_AT -> checkCoordinates(along, inputs.subList(1, inputs.size() - 1));
            default -> {}
        }
        for (Layout input : family == Family.UPDATE_AT ? inputs.subList(0, 1) : inputs) {
            checkKept(input, output);
        }
    }

    private static List<Layout> blocks(List<Layout> tensors) {
        return tensors.stream().flatMap(tensor -> tensor.blocks().stream()).toList();
    }

    private static void checkBlocks(List<Layout> inputs, List<Layout> outputs) {
        if (inputs.size() != outputs.size()) {
            throw SEMANTIC.of("counting each part of a concatenation, %s cannot fill %s"
                    .formatted(count(inputs.size(), "input", "inputs"), count(outputs.size(), "output", "outputs")));
        }
        for (int i = 0; i < inputs.size(); i++) {
            checkNoRepeats(outputs.get(i));
            checkKept(inputs.get(i), outputs.get(i));
        }
    }

    private static void checkNoRepeats(Layout output) {
        List<Axis> axes = output.axes();
        List<Axis> repeated = output.axes(axis -> Collections.frequency(axes, axis) > 1);
        if (!repeated.isEmpty()) {
            throw SEMANTIC.at(Axis.spans(repeated), "an output cannot repeat " + Axis.quoted(repeated));
        }
    }

    /// Only an axis of size 1 can be dropped. One that may be 1 passes here, and is checked at run time.
    private static void checkKept(Layout input, Layout output) {
        List<Axis> lost =
                input.axes(axis -> !axis.bracketed() && !axis.size().dim().canBe(1) && !output.has(axis));
        if (!lost.isEmpty()) {
            throw SEMANTIC.at(
                    Axis.spans(lost),
                    "the output lacks " + Axis.quoted(lost) + ", and only an axis of size 1 can be dropped");
        }
    }

    private static void checkSameBrackets(List<Axis> input, List<Axis> output) {
        var both = new ArrayList<>(input);
        both.addAll(output);
        require(input.equals(output), both, SAME_BRACKETS);
    }

    private static void checkContracted(List<Layout> inputs) {
        List<Axis> all = inputs.stream()
                .flatMap(input -> input.axes(Axis::bracketed).stream())
                .toList();
        // A second use in one input has become a copy.
        List<Axis> odd = all.stream()
                .filter(axis -> Collections.frequency(all, axis) != 2 || all.contains(axis.copy(2)))
                .toList();
        require(odd.isEmpty(), odd, "a contracted axis must be in exactly two inputs, once in each");
    }

    private static void checkCoordinates(List<Axis> along, List<Layout> holders) {
        require(!along.isEmpty(), along, "the first input needs at least one axis in brackets");
        var guilty = new ArrayList<>(along);
        Size coordinates = Size.ZERO;
        for (Layout holder : holders) {
            List<Axis> axes = holder.axes(Axis::bracketed);
            require(axes.size() <= 1, axes, "coordinates lie along one axis in brackets, or there is only one");
            require(
                    Axis.product(axes).isStatic(),
                    axes,
                    "the number of coordinates must be known; give it in the sizes");
            guilty.addAll(axes);
            coordinates = coordinates.plus(Axis.product(axes));
        }
        if (!coordinates.dim().is(along.size())) {
            throw SEMANTIC.at(
                    Axis.spans(guilty),
                    "each axis in the first input's brackets needs one coordinate, but that is %s for %s"
                            .formatted(coordinates.dim(), count(along.size(), "axis", "axes")));
        }
    }

    private static void require(boolean holds, List<Axis> guilty, String message) {
        if (!holds) {
            throw SEMANTIC.at(Axis.spans(guilty), message);
        }
    }
}
