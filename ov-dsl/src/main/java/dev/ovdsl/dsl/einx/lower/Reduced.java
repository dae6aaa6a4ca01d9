package dev.ovdsl.dsl.einx.lower;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.TensorReductions;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// An operand whose axes to be reduced are in dimensions of their own. There is always at least one such dimension.
public final class Reduced {
    private final Tensor tensor;
    private final int[] dims;
    private final Layout dropped;
    private final Layout kept;

    /// Prepares `view` for a reduction along the axes that pass `along`.
    public Reduced(View view, Predicate<Axis> along) {
        Layout layout = view.layout().separate(along);
        var reduced = new ArrayList<Integer>();
        for (int i = 0; i < layout.rank(); i++) {
            if (layout.dims().get(i).stream().anyMatch(along)) {
                reduced.add(i);
            }
        }
        if (reduced.isEmpty()) {
            reduced.add(layout.rank());
            layout = layout.then(List.of());
        }
        tensor = view.to(layout).tensor();
        dims = reduced.stream().mapToInt(dim -> dim).toArray();
        kept = layout.keep(along.negate());
        dropped = new Layout(IntStream.range(0, kept.rank())
                .filter(dim -> !reduced.contains(dim))
                .mapToObj(kept.dims()::get)
                .toList());
    }

    /// The operand.
    public Tensor tensor() {
        return tensor;
    }

    /// Its dimensions to reduce, in rising order.
    public int[] dims() {
        return dims.clone();
    }

    /// The layout once those are gone.
    public Layout dropped() {
        return dropped;
    }

    /// Reduces, keeping the dimensions if that is nearer to `wanted`.
    View by(BiFunction<TensorReductions, int[], Tensor> reduction, Layout wanted) {
        return Route.cost(kept, wanted) < Route.cost(dropped, wanted)
                ? new View(reduction.apply(tensor.keepDims(), dims), kept)
                : new View(reduction.apply(tensor, dims), dropped);
    }
}
