package dev.ovdsl.dsl.einx.solve;

import com.google.common.math.LongMath;
import dev.ovdsl.dsl.einx.parse.Fault;
import dev.ovdsl.dsl.einx.solve.Term.Variable;
import dev.ovdsl.ops.Dim;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Solves for whole numbers: first the repeats of the ellipses, then the sizes of the axes.
final class Equations {
    private static final int MAX_GUESSES = 1 << 16;

    /// `term` equals `value`; `fault` words the failure of that, given what has been found.
    private record Equation(Term term, Size value, Set<String> variables, Function<Map<String, Size>, Fault> fault) {}

    private final List<Equation> equations = new ArrayList<>();
    private final long leastRemainder;
    private int guesses;

    /// @param leastRemainder the least that may be left over for the unknown part of a sum
    Equations(long leastRemainder) {
        this.leastRemainder = leastRemainder;
    }

    void add(Term term, Size value, Function<Map<String, Size>, Fault> fault) {
        var variables = new LinkedHashSet<String>();
        term.addVariablesTo(variables);
        equations.add(new Equation(term, value, variables, fault));
    }

    /// The variables that the equations fix. Numbers known while building go first, so that as little as possible is
    /// left to run time.
    Map<String, Size> solve() {
        var known = new HashMap<String, Size>();
        var open = new ArrayList<>(equations);
        List<Predicate<Equation>> rounds = List.of(
                equation -> equation.value.isStatic() && equation.term instanceof Variable,
                equation -> equation.value.isStatic(),
                equation -> equation.term instanceof Variable,
                _ -> true);
        for (Predicate<Equation> round : rounds) {
            requireNone(propagate(open, known, round), known);
        }
        if (!open.isEmpty() && search(open, known)) {
            requireNone(propagate(open, known, _ -> true), known);
        }
        return known;
    }

    private static void requireNone(@Nullable Equation broken, Map<String, Size> known) {
        if (broken != null) {
            throw broken.fault.apply(known);
        }
    }

    /// Settles and removes equations with at most one unknown until none is left. Returns one that cannot hold, if any.
    private @Nullable Equation propagate(List<Equation> open, Map<String, Size> known, Predicate<Equation> wanted) {
        for (int before = -1; before != known.size(); ) {
            before = known.size();
            for (var each = open.iterator(); each.hasNext(); ) {
                Equation equation = each.next();
                Outcome outcome = wanted.test(equation) ? settle(equation, known) : Outcome.OPEN;
                if (outcome == Outcome.BROKEN) {
                    return equation;
                }
                if (outcome == Outcome.SETTLED) {
                    each.remove();
                }
            }
        }
        return null;
    }

    private enum Outcome {
        SETTLED,
        OPEN,
        BROKEN
    }

    private Outcome settle(Equation equation, Map<String, Size> known) {
        if (equation.term instanceof Variable(String id)) {
            Size earlier = known.getOrDefault(id, equation.value);
            Dim merged = earlier.dim().merge(equation.value.dim());
            return bind(id, merged == null ? null : new Size(merged, earlier.source()), known);
        }
        List<String> unknown = unknown(List.of(equation), known);
        if (unknown.size() > 1) {
            return Outcome.OPEN;
        }
        List<Size> polynomial = equation.term.polynomial(known);
        List<Integer> powers = new ArrayList<>();
        for (int power = 1; power < polynomial.size(); power++) {
            if (!polynomial.get(power).dim().is(0)) {
                powers.add(power);
            }
        }
        Size constant = polynomial.getFirst();
        if (powers.isEmpty()) {
            return constant.dim().canBe(equation.value.dim()) ? Outcome.SETTLED : Outcome.BROKEN;
        }
        Size rest = equation.value.minus(constant);
        if (rest == null || (constant.dim().min() > 0 && rest.dim().max() < leastRemainder)) {
            return Outcome.BROKEN;
        }
        if (rest.isStatic() && polynomial.stream().allMatch(Size::isStatic)) {
            return bind(
                    unknown.getFirst(), bisect(polynomial, equation.value.dim().value()), known);
        }
        if (powers.size() > 1) {
            return Outcome.OPEN;
        }
        int power = powers.getFirst();
        Size raised = rest.over(polynomial.get(power));
        return bind(unknown.getFirst(), raised == null ? null : raised.root(power), known);
    }

    private static Outcome bind(String id, @Nullable Size value, Map<String, Size> known) {
        if (value == null) {
            return Outcome.BROKEN;
        }
        known.put(id, value);
        return Outcome.SETTLED;
    }

    /// No coefficient is negative, so the polynomial only grows and has one solution at most.
    private static @Nullable Size bisect(List<Size> polynomial, long wanted) {
        long low = 0;
        long high = wanted;
        while (low < high) {
            long middle = low + (high - low) / 2;
            if (evaluate(polynomial, middle) < wanted) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return evaluate(polynomial, low) == wanted ? Size.of(low) : null;
    }

    private static long evaluate(List<Size> polynomial, long at) {
        long value = 0;
        for (Size coefficient : polynomial.reversed()) {
            value = LongMath.saturatedAdd(
                    LongMath.saturatedMultiply(value, at), coefficient.dim().value());
        }
        return value;
    }

    /// Solves what only several equations fix together, as in `(a b), (b c), (a c)`. There must be as many equations as
    /// unknowns, so that a pattern does not work for some sizes by luck.
    private boolean search(List<Equation> open, Map<String, Size> known) {
        List<Equation> system = open.stream()
                .filter(equation -> equation.value.isStatic()
                        && equation.variables.stream()
                                .allMatch(id -> known.getOrDefault(id, Size.ONE).isStatic()))
                .sorted(Comparator.comparingLong(
                        equation -> equation.value.dim().value()))
                .toList();
        long distinct = system.stream()
                .map(equation -> equation.term.canonical())
                .distinct()
                .count();
        if (system.isEmpty() || distinct < unknown(system, known).size()) {
            return false;
        }
        var solutions = new ArrayList<Map<String, Size>>();
        guess(system, known, solutions);
        boolean unique = solutions.size() == 1 && guesses < MAX_GUESSES;
        if (unique) {
            known.putAll(solutions.getFirst());
        }
        return unique;
    }

    private void guess(List<Equation> open, Map<String, Size> known, List<Map<String, Size>> solutions) {
        if (open.isEmpty()) {
            solutions.add(known);
            return;
        }
        String id = unknown(open, known).getFirst();
        long most = open.getFirst().value.dim().value();
        for (long value = leastRemainder; value <= most && solutions.size() < 2 && ++guesses < MAX_GUESSES; value++) {
            var assumed = new HashMap<>(known);
            assumed.put(id, Size.of(value));
            var rest = new ArrayList<>(open);
            if (propagate(rest, assumed, _ -> true) == null) {
                guess(rest, assumed, solutions);
            }
        }
    }

    private static List<String> unknown(List<Equation> system, Map<String, Size> known) {
        var ids = new LinkedHashSet<String>();
        system.forEach(equation -> ids.addAll(equation.variables));
        ids.removeIf(known::containsKey);
        return List.copyOf(ids);
    }
}
