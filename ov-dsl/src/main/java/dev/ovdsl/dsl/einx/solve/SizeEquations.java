package dev.ovdsl.dsl.einx.solve;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.AXIS_SIZE;
import static java.util.stream.Collectors.joining;

import dev.ovdsl.dsl.einx.parse.Expr;
import dev.ovdsl.dsl.einx.parse.Expr.Concat;
import dev.ovdsl.dsl.einx.parse.Expr.Name;
import dev.ovdsl.dsl.einx.parse.Fault;
import dev.ovdsl.dsl.einx.parse.Pattern;
import dev.ovdsl.dsl.einx.parse.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What is known of the sizes in a pattern without ellipses, as equations.
final class SizeEquations {
    private final Pattern pattern;
    private final Equations equations = new Equations(1);

    SizeEquations(Pattern pattern, Map<String, Size> given) {
        this.pattern = pattern;
        given.forEach((id, size) -> equations.add(
                new Term.Variable(id),
                size,
                _ -> AXIS_SIZE.at(pattern.spans(id), "\"" + id + "\" cannot have the given size " + size.dim())));
    }

    Map<String, Size> solve() {
        return equations.solve();
    }

    void addOperand(int operand, List<Size> sizes) {
        List<Expr> dims = Layouts.dimensions(pattern.inputs().get(operand));
        for (int i = 0; i < dims.size(); i++) {
            int axis = i;
            List<Expr> dim = List.of(dims.get(axis));
            add(
                    term(dim),
                    dim,
                    sizes.get(axis),
                    () -> "axis %d of operand %d has size %s"
                            .formatted(axis, operand + 1, sizes.get(axis).dim()));
        }
    }

    /// There is one coordinate for each bracketed axis of the first input. Where the pattern spells out their number,
    /// [Rules] checks it instead.
    void addCoordinates(Family family) {
        var holders = new ArrayList<List<Name>>();
        if (family == Family.FIND) {
            holders.add(Expr.bracketed(pattern.outputs().getFirst()));
        }
        for (int i = 0; i < pattern.inputs().size(); i++) {
            if (family.isCoordinate(i, pattern.inputs().size())) {
                holders.add(Expr.bracketed(pattern.inputs().get(i)));
            }
        }
        List<Name> names = holders.stream().flatMap(List::stream).toList();
        if (names.stream().allMatch(Name::isNumber) || holders.stream().anyMatch(holder -> holder.size() > 1)) {
            return;
        }
        int needed = Expr.bracketed(pattern.inputs().getFirst()).size();
        add(
                Term.sum(holders.stream().map(SizeEquations::term).toList()),
                List.copyOf(names),
                Size.of(needed),
                () -> "the first input has " + Fault.count(needed, "axis", "axes") + " in brackets");
    }

    /// Checks that the axes of a run kept whole could multiply to its size.
    static void checkFactors(List<Expr> factors, @Nullable Size size) {
        if (size == null || !size.isStatic()) {
            return;
        }
        var equations = new Equations(1);
        List<Name> names = Expr.find(factors, Name.class);
        List<Name> numbers = names.stream().filter(Name::isNumber).toList();
        boolean oneUnknown = names.stream()
                        .filter(name -> !name.isNumber())
                        .map(Name::id)
                        .distinct()
                        .count()
                == 1;
        equations.add(
                oneUnknown ? term(names) : Term.product(List.of(term(numbers), new Term.Variable("others"))),
                size,
                _ -> AXIS_SIZE.at(Expr.spans(factors), "(" + Expr.text(factors) + ") cannot have size " + size.dim()));
        equations.solve();
    }

    private void add(Term term, List<Expr> written, Size value, Supplier<String> fact) {
        equations.add(term, value, known -> {
            List<String> fixed = Expr.find(written, Name.class).stream()
                    .map(Name::id)
                    .filter(known::containsKey)
                    .distinct()
                    .toList();
            List<Span> spans = new ArrayList<>(Expr.spans(written));
            fixed.forEach(id -> spans.addAll(pattern.spans(id)));
            String values = fixed.stream()
                    .map(id -> Name.label(id) + " = "
                            + known.getOrDefault(id, Size.ONE).dim())
                    .collect(joining(", "));
            String spelling = written.size() == 1 && written.getFirst() instanceof Name name
                    ? Name.label(name.id())
                    : Expr.text(written);
            return AXIS_SIZE.at(
                    spans,
                    fact.get() + ", which does not fit \"" + spelling + "\""
                            + (fixed.isEmpty() ? "" : " with " + values));
        });
    }

    private static Term term(List<? extends Expr> factors) {
        var terms = new ArrayList<Term>();
        for (Expr factor : factors) {
            terms.add(
                    switch (factor) {
                        case Name name -> name.isNumber() ? new Term.Fixed(name.size()) : new Term.Variable(name.id());
                        case Concat _ ->
                            Term.sum(factor.items().stream()
                                    .map(part -> term(List.of(part)))
                                    .toList());
                        default -> term(factor.items());
                    });
        }
        return Term.product(terms);
    }
}
