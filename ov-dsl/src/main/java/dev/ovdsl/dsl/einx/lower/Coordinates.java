package dev.ovdsl.dsl.einx.lower;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.OPERAND;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import java.util.ArrayList;
import java.util.List;

/// Turns the coordinates of `get_at` and the updates into one index each, into the bracketed axes flattened.
final class Coordinates {
    private Coordinates() {}

    /// Checks the type of each operand that holds coordinates, and the values that are known while building.
    private static void check(List<View> holders, List<Axis> along) {
        int first = 0;
        for (View holder : holders) {
            if (!holder.tensor().type().isInteger()) {
                throw OPERAND.of(
                        "coordinates must be integers, not " + holder.tensor().type());
            }
            List<Axis> axes = holder.layout().axes();
            List<Axis> bracketed = holder.layout().axes(Axis::bracketed);
            int count = (int) Axis.product(bracketed).dim().value();
            long[] known = holder.tensor().output().longs();
            for (int i = 0; known != null && i < known.length; i++) {
                checkRange(known[i], along.get(first + (count == 1 ? 0 : place(i, axes, bracketed.getFirst()))));
            }
            first += count;
        }
    }

    /// The place along `axis` of the element at `index`.
    private static int place(int index, List<Axis> axes, Axis axis) {
        long stride = Axis.product(axes.subList(axes.indexOf(axis) + 1, axes.size()))
                .dim()
                .value();
        return (int) (index / stride % axis.size().dim().value());
    }

    private static void checkRange(long coordinate, Axis axis) {
        long size = axis.size().dim().max();
        if (coordinate >= size || coordinate < -size) {
            throw OPERAND.at(
                    axis.span(),
                    "the coordinate %d is out of range for \"%s\", of size %s"
                            .formatted(coordinate, axis, axis.size().dim()));
        }
    }

    static View flatIndex(List<View> holders, List<Axis> along, Layout wanted) {
        check(holders, along);
        var each = new ArrayList<View>();
        holders.forEach(holder -> each.addAll(unstack(holder.map(x -> x.type() == I32 ? x : x.cast(I64)))));
        return each.size() == 1 ? each.getFirst() : Elementwise.apply(each, wanted, all -> flatten(all, along));
    }

    private static List<View> unstack(View holder) {
        List<Axis> bracketed = holder.layout().axes(Axis::bracketed);
        if (Axis.product(bracketed).dim().is(1)) {
            return List.of(new View(holder.tensor(), holder.layout().keep(axis -> !axis.bracketed())));
        }
        Layout layout = holder.layout().isolate(Axis::bracketed);
        int dim = layout.dimOf(bracketed.getFirst());
        Layout rest = layout.slice(0, dim).then(layout.slice(dim + 1, layout.rank()));
        Tensor stacked = holder.to(layout).tensor();
        var each = new ArrayList<View>();
        for (int i = 0; i < bracketed.getFirst().size().dim().value(); i++) {
            each.add(new View(stacked.gather(i, dim), rest));
        }
        return each;
    }

    /// A negative coordinate counts from the end of its own axis. One that is out of range gives an index out of range,
    /// not that of some other element.
    private static Tensor flatten(List<Tensor> coordinates, List<Axis> along) {
        var sizes = new RunTimeSizes();
        var inside = new ArrayList<Tensor>();
        var terms = new ArrayList<Tensor>();
        for (int i = 0; i < along.size(); i++) {
            Object size = sizes.of(along.get(i).size());
            Tensor given = coordinates.get(i);
            Tensor place = Tensor.where(given.less(0), given.add(size), given);
            inside.add(place.greaterEqual(0).and(place.less(size)));
            terms.add(i + 1 == along.size() ? place : place.mul(sizes.of(along.subList(i + 1, along.size()))));
        }
        return Tensor.where(
                inside.stream().reduce(Tensor::and).orElseThrow(),
                terms.stream().reduce(Tensor::add).orElseThrow(),
                sizes.of(along));
    }
}
