package dev.ovdsl.dsl.einx.lower;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.dsl.einx.solve.Size;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.shape.Broadcast;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/// A tensor, and the axes that each of its dimensions holds.
public record View(Tensor tensor, Layout layout) {
    /// The view of an operand, in which no axis is repeated: a repeat has become the diagonal. Where the pattern fixes
    /// a
    /// size that the tensor leaves open, a reshape checks it, so that a 1 cannot broadcast unnoticed.
    public static View of(Tensor tensor, Layout layout) {
        Shape solved = layout.shape();
        for (int i = 0; i < solved.rank(); i++) {
            if (solved.dim(i).isStatic() && !tensor.shape().dim(i).isStatic()) {
                return new View(Reshapes.pin(tensor, layout), layout).diagonal();
            }
        }
        return new View(tensor, layout).diagonal();
    }

    /// The same values in another layout. They are repeated along new axes, and an axis that is left out must have size
    /// 1.
    public View to(Layout target) {
        Layout from = layout.withoutUnits();
        Layout goal = target.withoutUnits();
        if (from.equals(goal)) {
            return new View(tensor, target);
        }
        Layout kept = from.keep(goal::has);
        if (!kept.equals(from)) {
            // The runtime would rewrite a reshape so that it swallows a larger size, where a broadcast fails.
            var sizes = new RunTimeSizes();
            return new View(
                            tensor.broadcastTo(
                                    kept.dims().stream().map(sizes::of).toArray()),
                            kept)
                    .to(target);
        }
        boolean grows = goal.axes().size() > from.axes().size();
        return new View(grows ? broadcast(goal) : Route.between(from, goal).follow(tensor), target);
    }

    /// Other values in the same layout.
    public View map(UnaryOperator<Tensor> function) {
        return new View(function.apply(tensor), layout);
    }

    /// The tensor ready to broadcast against one laid out as `common`, where each dimension is wholly in this view or
    /// not at all. Leading dimensions of size 1 are not added.
    Tensor alignedWith(Layout common) {
        Layout own = common.keep(layout::has);
        int skipped = 0;
        while (own.rank() - skipped > layout.rank() && own.dims().get(skipped).isEmpty()) {
            skipped++;
        }
        return to(own.slice(skipped, own.rank())).tensor;
    }

    private Tensor broadcast(Layout goal) {
        Layout pieces = goal.separate(layout::has);
        Tensor small = alignedWith(pieces);
        Shape shape = pieces.shape();
        Tensor large =
                shape.isStatic() ? small.broadcastTo(shape) : stretched(small, pieces.keep(axis -> !layout.has(axis)));
        return Reshapes.regroup(large, pieces, goal);
    }

    /// Only the new axes need their sizes.
    private static Tensor stretched(Tensor small, Layout added) {
        var sizes = new RunTimeSizes();
        Object target = added.shape().isStatic()
                ? added.shape()
                : Tensor.stack(added.dims().stream().map(sizes::of).toList(), 0);
        return Tensor.of(ShapeOps.broadcast(small, target, options -> options.mode(Broadcast.Mode.BIDIRECTIONAL)));
    }

    View diagonal() {
        List<Axis> all = layout.axes(axis -> !axis.isUnit());
        List<Axis> distinct = all.stream().distinct().toList();
        if (distinct.size() == all.size()) {
            return this;
        }
        View view = new View(tensor, withCopies(layout));
        for (Axis axis : distinct) {
            view = view.diagonal(axis, Collections.frequency(all, axis));
        }
        return view;
    }

    /// With the repeats flattened into one dimension, the diagonal is every `1 + n + n² + ...`th element.
    private View diagonal(Axis axis, int uses) {
        if (uses == 1) {
            return this;
        }
        var repeats = new ArrayList<>(List.of(axis));
        Size step = Size.ONE;
        for (int use = 2; use <= uses; use++) {
            repeats.add(axis.copy(use));
            step = step.times(axis.size()).plus(Size.ONE);
        }
        Layout flat = layout.collect(repeats);
        int dim = flat.dimOf(axis);
        var sizes = new RunTimeSizes();
        Tensor places = Tensor.range(sizes.of(axis.size())).mul(sizes.of(step));
        return new View(to(flat).tensor.gather(places, dim), flat.with(dim, List.of(axis)));
    }

    private static Layout withCopies(Layout layout) {
        var seen = new ArrayList<Axis>();
        var dims = new ArrayList<List<Axis>>();
        for (List<Axis> dim : layout.dims()) {
            var axes = new ArrayList<Axis>();
            for (Axis axis : dim) {
                seen.add(axis);
                int use = Collections.frequency(seen, axis);
                axes.add(use == 1 ? axis : axis.copy(use));
            }
            dims.add(axes);
        }
        return new Layout(dims);
    }
}
