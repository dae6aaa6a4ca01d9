package dev.ovdsl.dsl.einx.lower;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import java.util.List;
import java.util.function.Function;

/// Lines operands up so that NumPy's broadcasting pairs their axes.
public final class Elementwise {
    private Elementwise() {}

    /// A layout for all the operands' axes, in which each dimension is wholly in an operand or not at all. It is that
    /// of an operand that has them all, so that only the result need move; else it follows `wanted`.
    public static Layout common(List<View> operands, Layout wanted) {
        List<Layout> layouts =
                operands.stream().map(view -> view.layout().withoutUnits()).toList();
        Layout all = wanted.withoutUnits().keep(axis -> layouts.stream().anyMatch(layout -> layout.has(axis)));
        for (Layout layout : layouts) {
            Layout known = all;
            all = all.then(layout.keep(axis -> !known.has(axis)).squeezed());
        }
        List<Axis> order = all.axes();
        List<Layout> complete = layouts.stream()
                .filter(layout -> layout.axes().size() == order.size())
                .toList();
        return complete.stream()
                .filter(layout -> layout.axes().equals(order))
                .findFirst()
                .orElse(complete.isEmpty() ? all : complete.getFirst())
                .cut((left, right) -> layouts.stream().anyMatch(layout -> layout.has(left) != layout.has(right)));
    }

    /// The result of a broadcasting function, in a layout as near to `wanted` as comes for free.
    static View apply(List<View> operands, Layout wanted, Function<List<Tensor>, Tensor> function) {
        Layout common = common(operands, wanted);
        Tensor result = function.apply(
                operands.stream().map(view -> view.alignedWith(common)).toList());
        return new View(result, common.slice(common.rank() - result.rank(), common.rank()));
    }

    static Tensor logAddExp(Tensor a, Tensor b) {
        // Equal infinities have no difference.
        Tensor gap = Tensor.where(a.equal(b), 0, a.sub(b).abs());
        return a.maximum(b).add(gap.neg().softplus());
    }
}
