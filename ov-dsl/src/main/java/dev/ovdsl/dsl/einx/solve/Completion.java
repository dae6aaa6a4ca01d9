package dev.ovdsl.dsl.einx.solve;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.SEMANTIC;
import static dev.ovdsl.dsl.einx.parse.Fault.count;
import static java.util.stream.Collectors.toSet;

import dev.ovdsl.dsl.einx.parse.Expr;
import dev.ovdsl.dsl.einx.parse.Expr.Brackets;
import dev.ovdsl.dsl.einx.parse.Expr.Concat;
import dev.ovdsl.dsl.einx.parse.Expr.Group;
import dev.ovdsl.dsl.einx.parse.Expr.Name;
import dev.ovdsl.dsl.einx.parse.Pattern;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Adds what a pattern leaves implied, the output and the brackets, and refuses what an operation does not take.
public final class Completion {
    /// The axis that holds the coordinates in the implied output of `argmax`.
    private static final String COORDINATES = "coordinates#";

    private Completion() {}

    /// The whole pattern. With `keepDims`, a reduction's implied output has a 1 for each pair of brackets.
    public static Pattern complete(Family family, Pattern written, boolean keepDims) {
        checkCounts(family, written);
        checkConstructs(family, written);
        boolean contracts = family == Family.REDUCE || family == Family.DOT;
        Pattern whole = written;
        if (written.outputs().isEmpty()) {
            whole = new Pattern(written.inputs(), List.of(impliedOutput(family, written.inputs(), keepDims)));
        } else if (contracts && Expr.bracketed(written.items()).isEmpty()) {
            whole = withImpliedBrackets(written);
        }
        Rules.checkWritten(family, whole);
        return whole;
    }

    private static void checkCounts(Family family, Pattern pattern) {
        int inputs = pattern.inputs().size();
        if (inputs < family.leastInputs() || inputs > family.mostInputs()) {
            throw SEMANTIC.of("the operation takes %s%s, but the pattern has %d"
                    .formatted(
                            family.leastInputs() == family.mostInputs() ? "" : "at least ",
                            count(family.leastInputs(), "input", "inputs"),
                            inputs));
        }
        if (family != Family.ID && pattern.outputs().size() > 1) {
            throw SEMANTIC.at(
                    Expr.spans(pattern.outputs().getLast()),
                    "the operation has one output, but the pattern has "
                            + pattern.outputs().size());
        }
    }

    private static void checkConstructs(Family family, Pattern pattern) {
        if (family != Family.ID) {
            refuse(Expr.find(pattern.items(), Concat.class), "only id takes concatenations");
        }
        for (int i = 0; i < pattern.inputs().size(); i++) {
            if (!family.allowsBracketsInInput(i, pattern.inputs().size())) {
                refuse(Expr.find(pattern.inputs().get(i), Brackets.class), "this input takes no brackets");
            }
        }
        if (!family.allowsBracketsInOutput()) {
            pattern.outputs().forEach(out -> refuse(Expr.find(out, Brackets.class), "the output takes no brackets"));
        }
    }

    private static void refuse(List<? extends Expr> found, String message) {
        if (!found.isEmpty()) {
            throw SEMANTIC.at(Expr.spans(found), message);
        }
    }

    private static List<Expr> impliedOutput(Family family, List<List<Expr>> inputs, boolean keepDims) {
        List<Expr> first = inputs.getFirst();
        return switch (family) {
            case ELEMENTWISE, BINARY, TERNARY -> widest(inputs);
            case PRESERVE, SORT, UPDATE_AT -> first;
            case REDUCE ->
                Expr.replace(
                        first,
                        Brackets.class,
                        reduced -> keepDims ? List.of(new Group(List.of(), reduced.span())) : List.of());
            case FIND -> withCoordinates(first);
            case ID, DOT, GET_AT -> {
                if (inputs.size() > 1) {
                    throw SEMANTIC.of("the output is not implied here; add \"->\" and its axes");
                }
                yield first;
            }
        };
    }

    /// The one input expression that has the axes of all the others.
    private static List<Expr> widest(List<List<Expr>> inputs) {
        Set<String> all = new HashSet<>();
        inputs.forEach(input -> all.addAll(ids(input)));
        List<List<Expr>> widest =
                inputs.stream().filter(input -> ids(input).containsAll(all)).toList();
        if (widest.isEmpty()) {
            throw SEMANTIC.of("no input has all the axes, so the output is not implied; add \"->\" and its axes");
        }
        for (List<Expr> other : widest.subList(1, widest.size())) {
            if (!Expr.text(other).equals(Expr.text(widest.getFirst()))
                    || Expr.find(other, Name.class).stream().anyMatch(Name::isNumber)) {
                throw SEMANTIC.at(
                        widest.stream().flatMap(List::stream).map(Expr::span).toList(),
                        "more than one input could be the output; add \"->\" and its axes");
            }
        }
        return widest.getFirst();
    }

    private static Set<String> ids(List<Expr> expression) {
        return Expr.find(expression, Name.class).stream()
                .filter(name -> name.size() != 1)
                .map(Name::id)
                .collect(toSet());
    }

    private static List<Expr> withCoordinates(List<Expr> input) {
        List<Brackets> brackets = Expr.find(input, Brackets.class);
        if (brackets.size() != 1) {
            throw SEMANTIC.at(
                    Expr.spans(brackets),
                    "the output is implied only by exactly one pair of brackets; add \"->\" and its axes");
        }
        return Expr.replace(
                input,
                Brackets.class,
                searched -> searched.around(List.of(new Name(COORDINATES, Name.UNSTATED, searched.span()))));
    }

    /// Puts brackets around each axis that the output lacks.
    private static Pattern withImpliedBrackets(Pattern pattern) {
        for (List<Expr> input : pattern.inputs()) {
            var seen = new HashSet<String>();
            for (Name name : Expr.find(input, Name.class)) {
                if (!seen.add(name.id())) {
                    throw SEMANTIC.at(
                            pattern.spans(name.id()),
                            "an input repeats \"" + name.text() + "\", so brackets are not implied; write them");
                }
            }
        }
        Set<String> kept = Expr.find(pattern.outputs().getFirst(), Name.class).stream()
                .map(Name::id)
                .collect(toSet());
        return pattern.map(expression -> Expr.replace(
                expression,
                Name.class,
                name -> List.of(kept.contains(name.id()) ? name : new Brackets(List.of(name), name.span()))));
    }
}
