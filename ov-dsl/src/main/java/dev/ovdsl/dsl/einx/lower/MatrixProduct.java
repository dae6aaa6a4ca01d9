package dev.ovdsl.dsl.einx.lower;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.ops.opset.matrix.MatrixOps;
import java.util.List;
import java.util.function.Predicate;

/// One way to contract two operands with a single MatMul.
record MatrixProduct(Factor left, Factor right, Layout result) {
    /// Whose own axes stay in several dimensions, which MatMul then broadcasts over, instead of being flattened.
    private enum Spread {
        LEFT,
        NEITHER,
        RIGHT
    }

    /// An operand as a stack of matrices: `outer` dimensions, then its `own` axes and the summed ones in either order.
    private record Factor(View view, Layout outer, List<Axis> own, Layout layout, boolean ownFirst) {
        static Factor of(View view, View other, Layout batch, List<Axis> summed, boolean spread) {
            Layout free = pieces(view.layout(), axis -> !other.layout().has(axis));
            int stacked = spread ? Math.max(free.rank() - 1, 0) : 0;
            Layout outer = free.slice(0, stacked);
            List<Axis> own = free.slice(stacked, free.rank()).axes();
            List<Axis> order = view.layout().axes();
            boolean ownFirst = own.isEmpty() || order.indexOf(own.getFirst()) < order.indexOf(summed.getFirst());
            List<List<Axis>> matrix = ownFirst ? List.of(own, summed) : List.of(summed, own);
            boolean vector = own.isEmpty() && batch.rank() == 0;
            Layout layout = batch.then(outer).then(new Layout(vector ? List.of(summed) : matrix));
            return new Factor(view, outer, own, layout, ownFirst);
        }

        boolean isVector() {
            return layout.rank() == 1;
        }

        Layout ownDim() {
            return isVector() ? Layout.SCALAR : new Layout(List.of(own));
        }

        Tensor tensor() {
            return view.to(layout).tensor();
        }
    }

    /// The way that needs the least moving of the operands and the result.
    static MatrixProduct best(View a, View b, Layout wanted) {
        MatrixProduct best = of(a, b, Spread.LEFT);
        int least = best.cost(wanted);
        for (Spread spread : Spread.values()) {
            for (int swapped = 0; swapped < 2 && least > 0; swapped++) {
                MatrixProduct other = swapped == 0 ? of(a, b, spread) : of(b, a, spread);
                int cost = other.cost(wanted);
                if (cost < least) {
                    best = other;
                    least = cost;
                }
            }
        }
        return best;
    }

    View build() {
        var product = MatrixOps.matMul(
                left.tensor(),
                right.tensor(),
                options -> options.transposeA(!left.ownFirst).transposeB(right.ownFirst && !right.isVector()));
        return new View(Tensor.of(product), result);
    }

    private static MatrixProduct of(View a, View b, Spread spread) {
        Layout other = b.layout();
        List<Axis> summed = a.layout().axes(axis -> axis.bracketed() && other.has(axis));
        Layout batch = pieces(a.layout(), axis -> !axis.bracketed() && other.has(axis))
                .cut((first, second) -> other.dimOf(first) != other.dimOf(second));
        Factor left = Factor.of(a, b, batch, summed, spread == Spread.LEFT && batch.rank() == 0);
        Factor right = Factor.of(b, a, batch, summed, spread == Spread.RIGHT && batch.rank() == 0);
        return new MatrixProduct(
                left,
                right,
                batch.then(left.outer).then(right.outer).then(left.ownDim()).then(right.ownDim()));
    }

    private int cost(Layout wanted) {
        return Route.cost(left.view.layout(), left.layout)
                + Route.cost(right.view.layout(), right.layout)
                + Route.cost(result, wanted);
    }

    private static Layout pieces(Layout layout, Predicate<Axis> wanted) {
        return layout.separate(wanted).keep(wanted).squeezed();
    }
}
