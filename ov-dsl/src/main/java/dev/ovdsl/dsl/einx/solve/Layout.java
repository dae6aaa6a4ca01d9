package dev.ovdsl.dsl.einx.solve;

import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/// How axes lie in a tensor: for each of its dimensions, the axes flattened into it. A dimension with none has size 1.
public record Layout(List<List<Axis>> dims) {
    /// The layout of a scalar.
    public static final Layout SCALAR = new Layout(List.of());

    /// The number of dimensions.
    public int rank() {
        return dims.size();
    }

    /// The shape of a tensor with this layout.
    public Shape shape() {
        return Shape.ofDims(dims.stream().map(dim -> Axis.product(dim).dim()).toList());
    }

    /// All axes, outermost first.
    public List<Axis> axes() {
        return axes(_ -> true);
    }

    /// The wanted axes, outermost first.
    public List<Axis> axes(Predicate<Axis> wanted) {
        var axes = new ArrayList<Axis>();
        for (List<Axis> dim : dims) {
            for (Axis axis : dim) {
                if (wanted.test(axis)) {
                    axes.add(axis);
                }
            }
        }
        return axes;
    }

    /// The dimension that holds `axis`, or -1.
    public int dimOf(Axis axis) {
        for (int i = 0; i < dims.size(); i++) {
            if (dims.get(i).contains(axis)) {
                return i;
            }
        }
        return -1;
    }

    /// Whether some dimension holds `axis`.
    public boolean has(Axis axis) {
        return dimOf(axis) >= 0;
    }

    /// The same dimensions with only the wanted axes in them.
    public Layout keep(Predicate<Axis> wanted) {
        var kept = new ArrayList<List<Axis>>(dims.size());
        for (List<Axis> dim : dims) {
            var axes = new ArrayList<>(dim);
            axes.removeIf(wanted.negate());
            kept.add(axes);
        }
        return new Layout(kept);
    }

    /// The same dimensions without the axes of size 1.
    public Layout withoutUnits() {
        return keep(axis -> !axis.isUnit());
    }

    /// Without the dimensions that hold no axis.
    public Layout squeezed() {
        var kept = new ArrayList<>(dims);
        kept.removeIf(List::isEmpty);
        return new Layout(kept);
    }

    /// Each dimension cut between the neighbours that `apart` accepts.
    public Layout cut(BiPredicate<Axis, Axis> apart) {
        var pieces = new ArrayList<List<Axis>>();
        for (List<Axis> dim : dims) {
            int start = 0;
            for (int i = 1; i < dim.size(); i++) {
                if (apart.test(dim.get(i - 1), dim.get(i))) {
                    pieces.add(dim.subList(start, i));
                    start = i;
                }
            }
            pieces.add(dim.subList(start, dim.size()));
        }
        return new Layout(pieces);
    }

    /// Cut so that no dimension mixes axes that pass `test` with axes that do not.
    public Layout separate(Predicate<Axis> test) {
        return cut((left, right) -> test.test(left) != test.test(right));
    }

    /// Cut so that each of the wanted axes has a dimension to itself.
    public Layout isolate(Predicate<Axis> wanted) {
        return cut((left, right) -> wanted.test(left) || wanted.test(right));
    }

    /// With `axes` taken from their places and flattened into one dimension, where the last of them was. If there are
    /// none, that is a new last dimension.
    public Layout collect(List<Axis> axes) {
        var result = new ArrayList<List<Axis>>();
        int place = -1;
        for (List<Axis> dim : separate(axes::contains).dims) {
            if (!dim.isEmpty() && axes.contains(dim.getFirst())) {
                place = result.size();
            } else {
                result.add(dim);
            }
        }
        result.add(place < 0 ? result.size() : place, axes);
        return new Layout(result);
    }

    /// With the axes of one dimension replaced.
    public Layout with(int dim, List<Axis> axes) {
        var changed = new ArrayList<>(dims);
        changed.set(dim, axes);
        return new Layout(changed);
    }

    /// The dimensions from `from` up to but not including `to`.
    public Layout slice(int from, int to) {
        return new Layout(dims.subList(from, to));
    }

    /// These dimensions, then those of `other`.
    public Layout then(Layout other) {
        var all = new ArrayList<>(dims);
        all.addAll(other.dims);
        return new Layout(all);
    }

    /// These dimensions, then one more.
    public Layout then(List<Axis> dim) {
        return then(new Layout(List.of(dim)));
    }

    /// The concatenations, without those inside another.
    public List<Axis> concats() {
        return axes(axis -> !axis.parts().isEmpty());
    }

    /// One layout for each part of `concat`, with that part in its place.
    public List<Layout> partsOf(Axis concat) {
        int dim = dimOf(concat);
        int place = dims.get(dim).indexOf(concat);
        var layouts = new ArrayList<Layout>();
        for (List<Axis> part : concat.parts()) {
            var axes = new ArrayList<>(dims.get(dim));
            axes.remove(place);
            axes.addAll(place, part);
            layouts.add(with(dim, axes));
        }
        return layouts;
    }

    /// The blocks that the concatenations divide the tensor into, those of the first concatenation outermost.
    public List<Layout> blocks() {
        List<Axis> concats = concats();
        return concats.isEmpty()
                ? List.of(this)
                : partsOf(concats.getFirst()).stream()
                        .flatMap(part -> part.blocks().stream())
                        .toList();
    }
}
