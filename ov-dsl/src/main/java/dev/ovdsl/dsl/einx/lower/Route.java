package dev.ovdsl.dsl.einx.lower;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;

/// The way between two layouts of the same axes, none of size 1: a reshape, a transpose and a reshape, each only if it
/// is needed.
///
/// @param before the layout that is transposed
/// @param after what the transpose makes of it
record Route(Layout from, Layout before, Layout after, Layout to) {
    /// A transpose moves every element and a reshape none.
    private static final int TRANSPOSE_COST = 4;

    static Route between(Layout from, Layout to) {
        List<Axis> source = from.axes();
        List<Axis> target = to.axes();
        if (source.equals(target)) {
            return new Route(from, from, from, to);
        }
        Layout pieces = from.cut(notNeighbours(target));
        if (!pieces.equals(from) && to.cut(notNeighbours(source)).equals(to)) {
            return new Route(from, sorted(to, source), to, to);
        }
        Layout after = sorted(pieces, target);
        boolean arrives = after.rank() == to.rank() && after.squeezed().equals(to.squeezed());
        return new Route(from, pieces, arrives ? to : after, to);
    }

    /// What it takes to get between any two layouts, leaving out the axes that only one has.
    static int cost(Layout from, Layout to) {
        Route route =
                between(from.withoutUnits().keep(to::has), to.withoutUnits().keep(from::has));
        return (route.from.equals(route.before) ? 0 : 1)
                + (route.before.equals(route.after) ? 0 : TRANSPOSE_COST)
                + (route.after.equals(route.to) ? 0 : 1);
    }

    Tensor follow(Tensor x) {
        Tensor moved = Reshapes.regroup(x, from, before);
        return Reshapes.regroup(before.equals(after) ? moved : moved.transpose(order()), after, to);
    }

    private int[] order() {
        var order = new int[after.rank()];
        var taken = new boolean[order.length];
        for (int i = 0; i < order.length; i++) {
            while (taken[order[i]]
                    || !before.dims().get(order[i]).equals(after.dims().get(i))) {
                order[i]++;
            }
            taken[order[i]] = true;
        }
        return order;
    }

    private static BiPredicate<Axis, Axis> notNeighbours(List<Axis> order) {
        return (left, right) -> order.indexOf(left) + 1 != order.indexOf(right);
    }

    /// The dimensions in the order of their axes. Those without axes stay where they are.
    private static Layout sorted(Layout layout, List<Axis> order) {
        var next = layout.squeezed().dims().stream()
                .sorted(Comparator.comparingInt(dim -> order.indexOf(dim.getFirst())))
                .iterator();
        var dims = new ArrayList<List<Axis>>();
        layout.dims().forEach(dim -> dims.add(dim.isEmpty() ? dim : next.next()));
        return new Layout(dims);
    }
}
