package dev.ovdsl.dsl.einx.solve;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The left side of an equation: sums and products of whole numbers, some of them to be found.
sealed interface Term {
    record Variable(String id) implements Term {}

    record Fixed(long value) implements Term {}

    record Sum(List<Term> terms) implements Term {}

    record Product(List<Term> terms) implements Term {}

    static Term product(List<Term> terms) {
        return terms.size() == 1 ? terms.getFirst() : new Product(terms);
    }

    static Term sum(List<Term> terms) {
        return terms.size() == 1 ? terms.getFirst() : new Sum(terms);
    }

    default List<Term> terms() {
        return List.of();
    }

    default void addVariablesTo(Set<String> ids) {
        if (this instanceof Variable(String id)) {
            ids.add(id);
        }
        terms().forEach(term -> term.addVariablesTo(ids));
    }

    /// A spelling that is the same for any order of the terms.
    default String canonical() {
        String operator = this instanceof Sum ? "+" : "*";
        return terms().isEmpty()
                ? toString()
                : terms().stream().map(Term::canonical).sorted().collect(joining(operator, "(", ")"));
    }

    /// The coefficients, from the constant one up, as a polynomial in the one variable that `known` lacks.
    default List<Size> polynomial(Map<String, Size> known) {
        return switch (this) {
            case Fixed(long value) -> List.of(Size.of(value));
            case Variable(String id) -> {
                Size value = known.get(id);
                yield value == null ? List.of(Size.ZERO, Size.ONE) : List.of(value);
            }
            case Sum _ -> terms().stream().map(term -> term.polynomial(known)).reduce(List.of(Size.ZERO), Term::add);
            case Product _ ->
                terms().stream().map(term -> term.polynomial(known)).reduce(List.of(Size.ONE), Term::multiply);
        };
    }

    private static List<Size> add(List<Size> left, List<Size> right) {
        var sum = new ArrayList<>(left.size() < right.size() ? right : left);
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            sum.set(i, left.get(i).plus(right.get(i)));
        }
        return sum;
    }

    private static List<Size> multiply(List<Size> left, List<Size> right) {
        var product = new ArrayList<>(Collections.nCopies(left.size() + right.size() - 1, Size.ZERO));
        for (int i = 0; i < left.size(); i++) {
            for (int j = 0; j < right.size(); j++) {
                product.set(i + j, product.get(i + j).plus(left.get(i).times(right.get(j))));
            }
        }
        return product;
    }
}
