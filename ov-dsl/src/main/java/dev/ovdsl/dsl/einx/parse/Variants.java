package dev.ovdsl.dsl.einx.parse;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.SYNTAX;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// What a stretch of a pattern says about each tensor. Commas and the arrow may stand inside brackets, and what
/// surrounds them then holds for every tensor: `a [b, c -> d]` is `a [b], a [c] -> a [d]`.
///
/// @param inputs one list of items for each comma-separated part before the arrow
/// @param outputs the same after the arrow; without an arrow, `inputs` again
record Variants(List<List<Expr>> inputs, List<List<Expr>> outputs, boolean hasArrow) {
    static Variants of(List<Expr> items) {
        return new Variants(List.of(items), List.of(items), false);
    }

    /// This, followed by a space and `next`.
    Variants then(Variants next, Span both) {
        var before = zip(inputs, next.inputs, both);
        boolean arrow = hasArrow || next.hasArrow;
        return new Variants(before, arrow ? zip(outputs, next.outputs, both) : before, arrow);
    }

    /// This, followed by a comma and `next`.
    Variants comma(Variants next) {
        return new Variants(join(inputs, next.inputs), join(outputs, next.outputs), hasArrow || next.hasArrow);
    }

    Variants map(UnaryOperator<List<Expr>> wrap) {
        var before = inputs.stream().map(wrap).toList();
        return new Variants(before, hasArrow ? outputs.stream().map(wrap).toList() : before, hasArrow);
    }

    private static List<List<Expr>> zip(List<List<Expr>> left, List<List<Expr>> right, Span both) {
        if (left.size() != right.size() && left.size() != 1 && right.size() != 1) {
            throw SYNTAX.at(
                    both, "commas divide this into both " + left.size() + " and " + right.size() + " expressions");
        }
        var zipped = new ArrayList<List<Expr>>();
        for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
            zipped.add(join(left.get(i % left.size()), right.get(i % right.size())));
        }
        return zipped;
    }

    private static <T> List<T> join(List<T> first, List<T> second) {
        var all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
