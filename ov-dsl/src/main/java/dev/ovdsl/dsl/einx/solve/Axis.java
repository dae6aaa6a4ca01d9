package dev.ovdsl.dsl.einx.solve;

import static java.util.stream.Collectors.joining;

import dev.ovdsl.dsl.einx.parse.Expr.Name;
import dev.ovdsl.dsl.einx.parse.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An axis with its size. Two are equal if their ids are.
///
/// @param parts for a concatenation, the axes that make up each part; else empty
public record Axis(String id, Size size, boolean bracketed, Span span, List<List<Axis>> parts) {
    /// Whether the size is known to be 1, so that the axis can come and go freely.
    public boolean isUnit() {
        return size.dim().is(1) && parts.isEmpty();
    }

    /// A different axis of the same size; `number` tells the copies apart.
    public Axis copy(int number) {
        return new Axis(id + "#copy" + number, size, bracketed, span, parts);
    }

    /// The size of several axes flattened into one.
    public static Size product(List<Axis> axes) {
        Size product = Size.ONE;
        for (Axis axis : axes) {
            product = product.times(axis.size);
        }
        return product;
    }

    static List<Span> spans(List<Axis> axes) {
        return axes.stream().map(Axis::span).toList();
    }

    static String quoted(List<Axis> axes) {
        return axes.stream().distinct().map(axis -> "\"" + axis + "\"").collect(joining(", "));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Axis axis && id.equals(axis.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return Name.label(id);
    }
}
