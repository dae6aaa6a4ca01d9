package dev.ovdsl.dsl.einx.solve;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.RANK;
import static dev.ovdsl.dsl.einx.parse.Fault.count;

import dev.ovdsl.dsl.einx.parse.Expr;
import dev.ovdsl.dsl.einx.parse.Expr.Brackets;
import dev.ovdsl.dsl.einx.parse.Expr.Ellipsis;
import dev.ovdsl.dsl.einx.parse.Expr.Name;
import dev.ovdsl.dsl.einx.parse.Pattern;
import dev.ovdsl.dsl.einx.parse.Span;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Finds how often each ellipsis repeats, and writes the repeats out: `a...` becomes `a.0 a.1`.
final class Ellipses {
    static final int MAX_ITEMS = 1024;

    /// The axis that a written-out one comes from, and which repeat it is under each ellipsis.
    record Origin(Name name, List<Integer> repeat) {}

    private final Pattern pattern;
    private final Map<String, GivenSize> given;
    private final Map<String, List<Span>> enclosing = new HashMap<>();
    private final Map<Span, Span> repeatsLike = new HashMap<>();
    private final Map<String, Origin> origins = new LinkedHashMap<>();
    private final Map<String, Size> repeats;
    private int items;

    Ellipses(Pattern pattern, List<Optional<Shape>> shapes, Map<String, GivenSize> given) {
        this.pattern = pattern;
        this.given = given;
        link(pattern.items(), List.of());
        var equations = new Equations(0);
        given.forEach((name, size) -> addLengths(equations, name, size.lengths()));
        for (int i = 0; i < shapes.size(); i++) {
            int operand = i;
            shapes.get(i).ifPresent(shape -> addRank(equations, operand, shape));
        }
        repeats = equations.solve();
    }

    /// The pattern without ellipses.
    Pattern expanded() {
        return pattern.map(expression -> expand(expression, List.of(), false));
    }

    /// The named axes of [#expanded()], by id.
    Map<String, Origin> origins() {
        return origins;
    }

    /// Ellipses around the same axis repeat equally often.
    private void link(List<Expr> list, List<Span> around) {
        for (Expr item : list) {
            if (item instanceof Name name) {
                List<Span> first = enclosing.computeIfAbsent(name.id(), _ -> around);
                if (first.size() != around.size()) {
                    throw RANK.at(
                            pattern.spans(name.id()),
                            "\"" + name.text() + "\" must be under the same number of ellipses wherever it is used");
                }
                for (int level = 0; level < first.size(); level++) {
                    repeatsLike.put(leader(around.get(level)), leader(first.get(level)));
                }
            } else {
                link(item.items(), item instanceof Ellipsis ? append(around, item.span()) : around);
            }
        }
    }

    private Span leader(Span ellipsis) {
        Span like = repeatsLike.getOrDefault(ellipsis, ellipsis);
        return like.equals(ellipsis) ? ellipsis : leader(like);
    }

    private String variable(Span ellipsis) {
        Span leader = leader(ellipsis);
        return leader.start() + ":" + leader.end();
    }

    private void addLengths(Equations equations, String name, List<Integer> lengths) {
        List<Span> around = enclosing.getOrDefault(name, List.of());
        if (lengths.size() > around.size()) {
            throw RANK.at(pattern.spans(name), "\"" + name + "\" is given a list of sizes, which needs an ellipsis");
        }
        for (int level = 0; level < lengths.size(); level++) {
            Span ellipsis = around.get(around.size() - lengths.size() + level);
            equations.add(
                    new Term.Variable(variable(ellipsis)),
                    Size.of(lengths.get(level)),
                    _ -> RANK.at(
                            pattern.spans(name),
                            "the list for \"" + name + "\" differs in length from another under the same ellipsis"));
        }
    }

    private void addRank(Equations equations, int operand, Shape shape) {
        List<Expr> expression = pattern.inputs().get(operand);
        if (!shape.hasRank()) {
            throw RANK.at(
                    Expr.spans(expression),
                    "the number of axes of operand " + (operand + 1) + " is not known; state it with expectShape");
        }
        Term rank = rank(expression);
        equations.add(rank, Size.of(shape.rank()), known -> {
            List<Size> described = rank.polynomial(known);
            return RANK.at(
                    Expr.spans(expression),
                    "operand %d has %s, but its expression %s"
                            .formatted(
                                    operand + 1,
                                    count(shape.rank(), "axis", "axes"),
                                    described.size() == 1
                                            ? "has " + described.getFirst().dim()
                                            : "cannot have so many"));
        });
    }

    private Term rank(List<Expr> list) {
        var terms = new ArrayList<Term>();
        int plain = 0;
        for (Expr item : list) {
            switch (item) {
                case Brackets _ -> terms.add(rank(item.items()));
                case Ellipsis _ ->
                    terms.add(Term.product(List.of(new Term.Variable(variable(item.span())), rank(item.items()))));
                default -> plain++;
            }
        }
        terms.add(new Term.Fixed(plain));
        return Term.sum(terms);
    }

    private List<Expr> expand(List<Expr> list, List<Integer> repeat, boolean grouped) {
        var result = new ArrayList<Expr>();
        for (Expr item : list) {
            if (++items > MAX_ITEMS) {
                throw RANK.of("written out, the pattern has more than " + MAX_ITEMS + " axes and brackets");
            }
            switch (item) {
                case Name name -> result.add(copy(name, repeat));
                case Ellipsis ellipsis -> result.addAll(repeated(ellipsis, repeat, grouped));
                default ->
                    result.addAll(item.around(expand(item.items(), repeat, grouped || !(item instanceof Brackets))));
            }
        }
        return result;
    }

    private List<Expr> repeated(Ellipsis ellipsis, List<Integer> repeat, boolean grouped) {
        Size times = repeats.get(variable(ellipsis.span()));
        if (times == null) {
            return whole(ellipsis, repeat, grouped);
        }
        var result = new ArrayList<Expr>();
        for (int i = 0; i < times.dim().value(); i++) {
            result.addAll(expand(ellipsis.items(), append(repeat, i), grouped));
        }
        return result;
    }

    /// Inside a group the number of repeats need not matter: `(a...)` is then one axis.
    private List<Expr> whole(Ellipsis ellipsis, List<Integer> repeat, boolean grouped) {
        List<Name> names = Expr.find(ellipsis.items(), Name.class);
        int bracketed = Expr.bracketed(ellipsis.items()).size();
        if (!grouped
                || (bracketed > 0 && bracketed < names.size())
                || names.stream().anyMatch(name -> given.containsKey(name.id()))) {
            throw RANK.at(ellipsis.span(), "nothing tells how often this ellipsis repeats; give its sizes as a list");
        }
        List<Expr> axis = List.of(new Name(indexed(ellipsis.text(), repeat), Name.UNSTATED, ellipsis.span()));
        return bracketed == 0 ? axis : List.of(new Brackets(axis, ellipsis.span()));
    }

    private Name copy(Name name, List<Integer> repeat) {
        var copy = repeat.isEmpty() ? name : new Name(indexed(name.id(), repeat), name.size(), name.span());
        if (!name.isNumber()) {
            origins.putIfAbsent(copy.id(), new Origin(name, repeat));
        }
        return copy;
    }

    private static String indexed(String id, List<Integer> repeat) {
        var indexed = new StringBuilder(id);
        repeat.forEach(index -> indexed.append('.').append(index));
        return indexed.toString();
    }

    private static <T> List<T> append(List<T> list, T last) {
        var longer = new ArrayList<>(list);
        longer.add(last);
        return longer;
    }
}
