package dev.ovdsl.dsl.einx.solve;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.AXIS_SIZE;
import static dev.ovdsl.dsl.einx.parse.Fault.Kind.RANK;
import static java.util.Objects.requireNonNull;

import dev.ovdsl.dsl.einx.parse.Expr;
import dev.ovdsl.dsl.einx.parse.Expr.Brackets;
import dev.ovdsl.dsl.einx.parse.Expr.Concat;
import dev.ovdsl.dsl.einx.parse.Expr.Name;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Turns expressions whose sizes are solved into layouts.
final class Layouts {
    private static final int MAX_BLOCKS = 4096;

    private final Map<String, Size> sizes;

    /// How often each bracketed axis or concatenation has come up in the current tensor. A repeat of these is an axis
    /// of its own, where any other repeat means a diagonal.
    private final Map<String, Integer> seen = new HashMap<>();

    Layouts(Map<String, Size> sizes) {
        this.sizes = sizes;
    }

    /// One item for each dimension of the tensor.
    static List<Expr> dimensions(List<Expr> expression) {
        var dims = new ArrayList<Expr>();
        for (Expr item : expression) {
            dims.addAll(item instanceof Brackets ? dimensions(item.items()) : List.of(item));
        }
        return dims;
    }

    List<Layout> of(List<List<Expr>> expressions) {
        return expressions.stream().map(this::layout).toList();
    }

    private Layout layout(List<Expr> expression) {
        seen.clear();
        var dims = new ArrayList<List<Axis>>();
        for (Expr item : expression) {
            for (Expr dim : dimensions(List.of(item))) {
                dims.add(axes(List.of(dim), item instanceof Brackets));
            }
        }
        var layout = new Layout(dims);
        if (dims.size() > Shape.MAX_RANK || blocks(layout.axes()) > MAX_BLOCKS) {
            throw RANK.at(
                    Expr.spans(expression),
                    "a tensor has at most %d axes, and its concatenations make at most %d blocks"
                            .formatted(Shape.MAX_RANK, MAX_BLOCKS));
        }
        if (Axis.product(layout.axes()).dim().min() == Dim.UNBOUNDED) {
            throw AXIS_SIZE.at(Expr.spans(expression), "this tensor would have too many elements to count");
        }
        return layout;
    }

    private static double blocks(List<Axis> axes) {
        double blocks = 1;
        for (Axis axis : axes) {
            blocks *= axis.parts().isEmpty()
                    ? 1
                    : axis.parts().stream().mapToDouble(Layouts::blocks).sum();
        }
        return blocks;
    }

    private List<Axis> axes(List<Expr> items, boolean bracketed) {
        var axes = new ArrayList<Axis>();
        for (Expr item : items) {
            switch (item) {
                case Name name -> {
                    Size size = name.isNumber() ? Size.of(name.size()) : requireNonNull(sizes.get(name.id()));
                    var axis = new Axis(name.id(), size, bracketed, name.span(), List.of());
                    axes.add(bracketed || name.size() == 1 ? distinct(axis) : axis);
                }
                case Concat concat -> axes.add(distinct(joined(concat, bracketed)));
                default -> axes.addAll(axes(item.items(), bracketed || item instanceof Brackets));
            }
        }
        return axes;
    }

    private Axis joined(Concat concat, boolean bracketed) {
        List<List<Axis>> parts = concat.items().stream()
                .map(part -> axes(List.of(part), bracketed))
                .toList();
        Size size = parts.stream().map(Axis::product).reduce(Size.ZERO, Size::plus);
        return new Axis(concat.text(), size, bracketed, concat.span(), parts);
    }

    private Axis distinct(Axis axis) {
        int number = seen.merge(axis.id(), 1, Integer::sum);
        return number == 1 ? axis : axis.copy(number);
    }
}
