package dev.ovdsl.dsl.einx.solve;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.AXIS_SIZE;
import static dev.ovdsl.dsl.einx.parse.Fault.Kind.OPERAND;
import static dev.ovdsl.dsl.einx.parse.Fault.Kind.RANK;
import static dev.ovdsl.dsl.einx.parse.Fault.count;
import static java.util.stream.Collectors.joining;

import dev.ovdsl.dsl.einx.parse.Expr;
import dev.ovdsl.dsl.einx.parse.Expr.Name;
import dev.ovdsl.dsl.einx.parse.Pattern;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Gives every axis of a pattern its size, from the operands' shapes and the sizes that the caller states.
public final class Solver {
    private final List<?> operands;
    private final List<Optional<Shape>> shapes;
    private final Map<String, ?> stated;
    private final Ellipses ellipses;
    private final Pattern expanded;
    private final Map<String, Size> given = new LinkedHashMap<>();

    /// Writes out the ellipses. An operand is an [Operand], a [Shape], or anything else if its shape is to be found.
    public Solver(Pattern pattern, List<?> operands, Map<String, ?> sizes) {
        if (operands.size() != pattern.inputs().size()) {
            throw OPERAND.of("the pattern has %s, but the call has %s"
                    .formatted(
                            count(pattern.inputs().size(), "input", "inputs"),
                            count(operands.size(), "operand", "operands")));
        }
        this.operands = operands;
        this.stated = sizes;
        shapes = operands.stream().map(Solver::shapeOf).toList();
        var lists = new TreeMap<String, GivenSize>();
        for (Name name : pattern.names()) {
            if (sizes.containsKey(name.id())) {
                lists.computeIfAbsent(name.id(), id -> GivenSize.of(id, sizes.get(id), () -> pattern.spans(id)));
            }
        }
        ellipses = new Ellipses(pattern, shapes, lists);
        expanded = ellipses.expanded();
        ellipses.origins().forEach((id, origin) -> {
            GivenSize size = lists.get(origin.name().id());
            if (size != null) {
                given.put(id, size.at(origin.repeat()));
            }
        });
    }

    /// The layouts for an operation of `family`, checked against its rules; with none, only the sizes are checked.
    public Solution layouts(@Nullable Family family) {
        var runs = new WholeRuns(expanded, given.keySet());
        Pattern pattern = runs.merged();
        var equations = new SizeEquations(pattern, given);
        for (int i = 0; i < operands.size(); i++) {
            addShape(equations, i);
        }
        if (family != null) {
            equations.addCoordinates(family);
        }
        Map<String, Size> sizes = solved(pattern, equations);
        runs.factors().forEach((id, factors) -> SizeEquations.checkFactors(factors, sizes.get(id)));
        var layouts = new Layouts(sizes);
        var solution = new Solution(layouts.of(pattern.inputs()), layouts.of(pattern.outputs()));
        if (family != null) {
            Rules.check(family, solution);
        }
        return solution;
    }

    /// The size of each named axis, in the order written: a `Long`, a [Dim] if it is not static, or a list of these
    /// for an axis under an ellipsis.
    public Map<String, Object> axes() {
        var equations = new SizeEquations(expanded, given);
        for (int i = 0; i < operands.size(); i++) {
            addShape(equations, i);
        }
        Map<String, Size> sizes = solved(expanded, equations);
        var repeats = new LinkedHashMap<String, Map<List<Integer>, Dim>>();
        for (Name name : expanded.names()) {
            Ellipses.Origin origin = ellipses.origins().get(name.id());
            if (origin == null && !name.isNumber() && !name.id().startsWith(Name.ANONYMOUS)) {
                throw RANK.at(name.span(), "nothing tells how often this ellipsis repeats");
            }
            Size size = sizes.get(name.id());
            if (origin != null && size != null && !origin.name().id().equals(Name.ANONYMOUS)) {
                repeats.computeIfAbsent(origin.name().id(), _ -> new HashMap<>())
                        .put(origin.repeat(), size.dim());
            }
        }
        var axes = new LinkedHashMap<String, Object>();
        repeats.forEach((name, dims) -> axes.put(name, nested(dims, List.of())));
        return axes;
    }

    private static Object nested(Map<List<Integer>, Dim> dims, List<Integer> outer) {
        Dim dim = dims.get(outer);
        if (dim != null) {
            return dim.isStatic() ? Long.valueOf(dim.value()) : dim;
        }
        return dims.keySet().stream()
                .filter(repeat -> repeat.subList(0, outer.size()).equals(outer))
                .map(repeat -> repeat.subList(0, outer.size() + 1))
                .distinct()
                .sorted((left, right) -> left.getLast().compareTo(right.getLast()))
                .map(inner -> nested(dims, inner))
                .toList();
    }

    private void addShape(SizeEquations equations, int operand) {
        shapes.get(operand).ifPresent(shape -> {
            var sizes = new ArrayList<Size>();
            for (int axis = 0; axis < shape.rank(); axis++) {
                var source = operands.get(operand) instanceof Operand tensor ? new Size.Measured(tensor, axis) : null;
                sizes.add(new Size(shape.dim(axis), source));
            }
            equations.addOperand(operand, sizes);
        });
    }

    private Map<String, Size> solved(Pattern pattern, SizeEquations equations) {
        Map<String, Size> sizes = equations.solve();
        List<Name> open = pattern.names().stream()
                .filter(name -> !name.isNumber() && !sizes.containsKey(name.id()))
                .toList();
        if (!open.isEmpty()) {
            List<String> labels =
                    open.stream().map(name -> Name.label(name.id())).distinct().toList();
            throw AXIS_SIZE.at(
                    Expr.spans(open),
                    "nothing tells the size of %s; give %s in the sizes%s"
                            .formatted(
                                    labels.stream()
                                            .map(label -> "\"" + label + "\"")
                                            .collect(joining(", ")),
                                    labels.size() == 1 ? "it" : "enough of them",
                                    unusedSizes(labels)));
        }
        return sizes;
    }

    private String unusedSizes(List<String> open) {
        List<String> used = ellipses.origins().values().stream()
                .map(origin -> origin.name().id())
                .toList();
        return stated.keySet().stream()
                .filter(name -> !used.contains(name))
                .sorted()
                .map(name -> ". The pattern has no \"" + name + "\"." + Suggestions.didYouMean(name, open))
                .findFirst()
                .orElse("");
    }

    private static Optional<Shape> shapeOf(@Nullable Object operand) {
        return switch (operand) {
            case Operand tensor -> Optional.of(tensor.shape());
            case Shape shape -> Optional.of(shape);
            case null, default -> Optional.empty();
        };
    }
}
