package dev.ovdsl.dsl.einx.solve;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.SEMANTIC;
import static dev.ovdsl.dsl.einx.parse.Fault.count;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// What each family of operations demands of a solved pattern.
final class Rules {
    private Rules() {}

    static void check(Family family, Solution solution) {
        List<Layout> inputs = solution.inputs();
        if (family == Family.ID) {
            checkBlocks(blocks(inputs), blocks(solution.outputs()));
            return;
        }
        Layout output = solution.outputs().getFirst();
        checkNoRepeats(output);
        for (Layout input : family == Family.UPDATE_AT ? inputs.subList(0, 1) : inputs) {
            checkKept(input, output);
        }
        List<Axis> along = inputs.getFirst().axes(Axis::bracketed);
        if (family == Family.PRESERVE || family == Family.SORT || family == Family.UPDATE_AT) {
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
        List<Axis> lost = input.axes(axis -> !axis.bracketed() && !axis.size().dim().canBe(1) && !output.has(axis));
        if (!lost.isEmpty()) {
            throw SEMANTIC.at(
                    Axis.spans(lost),
                    "the output lacks " + Axis.quoted(lost) + ", and only an axis of size 1 can be dropped");
        }
    }

    private static void checkSameBrackets(List<Axis> input, List<Axis> output) {
        var both = new ArrayList<>(input);
        both.addAll(output);
        require(input.equals(output), both, "the output must have the same axes in brackets, in the same order");
    }

    private static void checkContracted(List<Layout> inputs) {
        List<Axis> all = inputs.stream()
                .flatMap(input -> input.axes(Axis::bracketed).stream())
                .toList();
        List<Axis> odd =
                all.stream().filter(axis -> Collections.frequency(all, axis) != 2).toList();
        require(odd.isEmpty(), odd, "a contracted axis must be in exactly two inputs, once in each");
        // A second use in one input has become an axis of its own, which two inputs could share.
        List<Axis> copies = all.stream().filter(axis -> all.contains(axis.copy(2))).toList();
        require(copies.isEmpty(), copies, "a contracted axis must be in exactly two inputs, once in each");
    }

    private static void checkCoordinates(List<Axis> along, List<Layout> holders) {
        var guilty = new ArrayList<>(along);
        Size coordinates = Size.ZERO;
        for (Layout holder : holders) {
            List<Axis> axes = holder.axes(Axis::bracketed);
            require(axes.size() <= 1, axes, "coordinates lie along one axis in brackets, or there is only one");
            require(Axis.product(axes).isStatic(), axes, "the number of coordinates must be known; give it in the sizes");
            guilty.addAll(axes);
            coordinates = coordinates.plus(Axis.product(axes));
        }
        if (along.isEmpty() || !coordinates.dim().is(along.size())) {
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
