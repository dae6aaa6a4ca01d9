package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.STRING;

import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.pass.SafeBounds;
import dev.ovdsl.ops.pass.SafePositions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Reads and writes the part of a tensor that a list of [Index]es picks.
final class Slicer {
    /// Beyond any position. Devices hold positions in 32 bits.
    private static final long FAR = Integer.MAX_VALUE;

    private Slicer() {}

    /// The ranges come last: the CPU plugin loses the run-time sizes of an empty slice in the ops that follow it.
    static Tensor read(Tensor x, List<Index> given) {
        if (x.type() == STRING) {
            return Positions.rearranged(x, places -> read(places, given).output());
        }
        var ranges = new LinkedHashMap<Integer, Index.Range>();
        Tensor part = x;
        int axis = 0;
        for (Index index : expand(x, given)) {
            switch (index) {
                case Index.Range range -> ranges.put(axis++, range);
                case Index.At(Object position) -> part = part.gather(scalar(position), axis);
                case Index.Block block -> part = block(part, block, axis++);
                case Index.Marker _ -> part = part.unsqueeze(axis++);
            }
        }
        ranges.values().removeIf(Index.all()::equals);
        return ranges.isEmpty() ? part : slice(part, ranges);
    }

    /// Reading the same part of a tensor of positions tells where to write, for every kind of index.
    static Tensor write(Tensor x, List<Index> indices, Object value) {
        Tensor flat = x.flatten();
        Tensor places = read(Positions.of(x), indices);
        if (indices.stream().anyMatch(Slicer::picksAtRunTime)) {
            // Out of range it reads the position 0, which must become one that the scatter refuses.
            places = read(Tensor.full(true, BOOLEAN, x.sizes()), indices).where(places, -1);
        }
        Tensor updates = Tensor.constant(value, x.type());
        while (updates.rank() > places.rank() && updates.shape().dim(0).is(1)) {
            updates = updates.squeeze(0);
        }
        Shape both = updates.shape().broadcast(places.shape());
        if (both == null || both.merge(places.shape()) == null) {
            throw Problem.of(
                    "set: a value of shape %s does not fit a part of shape %s", updates.shape(), places.shape());
        }
        if (places.shape().isEmpty()) {
            return x;
        }
        if (x.type() == STRING) {
            Tensor sources =
                    write(Positions.of(x), indices, Positions.of(updates).add(flat.size(0)));
            return flat.append(updates.flatten(), 0).gather(sources, 0);
        }
        return scatter(
                        flat,
                        places.flatten(),
                        updates.broadcastTo(places.sizes()).flatten())
                .reshape(x.sizes());
    }

    /// The indices that apply `index` to one axis, counted from the start.
    static List<Index> along(int axis, Index index) {
        var indices = new ArrayList<Index>(Collections.nCopies(axis, Index.all()));
        indices.add(index);
        return indices;
    }

    private static boolean picksAtRunTime(@Nullable Index index) {
        return index instanceof Index.Block
                || (index instanceof Index.At(Object position) && position instanceof Operand);
    }

    private static Tensor scatter(Tensor flat, Tensor places, Tensor updates) {
        if (!places.shape().dim(0).canBe(0)) {
            return checked(IndexingOps.scatterUpdate(flat, places, updates, 0));
        }
        // With nothing to write the CPU plugin kills the process, so one more update goes to a spare element.
        Tensor spare = Tensor.constant(List.of(0), flat.type());
        Output written = IndexingOps.scatterUpdate(
                flat.append(spare, 0), places.append(flat.sizes(), 0), updates.append(spare, 0), 0);
        return checked(written).get(":-1");
    }

    private static Tensor checked(Output scatter) {
        return Tensor.of(SafePositions.of(scatter.node()).output());
    }

    /// The indices with whole axes in place of the ellipsis.
    private static List<Index> expand(Tensor x, List<Index> given) {
        Problem.require(given.stream().allMatch(Objects::nonNull), "An index is null; use Index.newAxis() for None");
        long taken =
                given.stream().filter(index -> !(index instanceof Index.Marker)).count();
        Problem.require(taken <= x.rank(), "%d indices are too many for %s", taken, x);
        int ellipsis = given.indexOf(Index.ellipsis());
        Problem.require(ellipsis == given.lastIndexOf(Index.ellipsis()), "An index can have only one ellipsis");
        var indices = new ArrayList<>(given);
        if (ellipsis >= 0) {
            indices.remove(ellipsis);
            indices.addAll(ellipsis, Collections.nCopies(x.rank() - (int) taken, Index.all()));
        }
        return indices;
    }

    /// One Slice for the ranges of all axes.
    private static Tensor slice(Tensor x, Map<Integer, Index.Range> ranges) {
        var starts = new ArrayList<>();
        var stops = new ArrayList<>();
        var steps = new ArrayList<Long>();
        ranges.forEach((axis, range) -> {
            boolean forward = range.step() > 0;
            Object start = limit(range.start(), forward ? 0 : -1);
            Object stop = limit(range.stop(), forward ? FAR : -FAR);
            if (!forward && !(start instanceof Long known && known >= -1)) {
                // Backwards from before the first element, NumPy takes nothing and Slice takes the first.
                stop = x.size(axis).add(start).less(0).where(0, Tensor.constant(stop, I64));
            } else if (stop instanceof Long known) {
                stop = SafeBounds.open(known);
            }
            starts.add(start);
            stops.add(stop);
            steps.add(Math.clamp(range.step(), -FAR, FAR));
        });
        Output begin = SizeOperands.vector(x.output(), starts);
        Output end = SizeOperands.vector(x.output(), stops);
        List<Integer> axes = List.copyOf(ranges.keySet());
        Output part = IndexingOps.slice(x, begin, end, steps, options -> options.axes(axes));
        return Tensor.of(SafeBounds.sliced(part.node()));
    }

    private static Tensor block(Tensor x, Index.Block block, int axis) {
        Problem.require(
                block.size() <= x.shape().dim(axis).max(),
                "A block of %d does not fit axis %d of %s",
                block.size(),
                axis,
                x);
        Tensor start = scalar(block.start());
        Tensor first = start.less(0).where(start.add(x.size(axis)), start);
        return x.gather(Tensor.range(block.size()).add(first), axis);
    }

    private static Object limit(@Nullable Object given, long open) {
        if (given == null) {
            return open;
        }
        Tensor position = scalar(given);
        long[] known = position.output().longs();
        return known == null ? position : Math.clamp(known[0], -FAR, FAR);
    }

    private static Tensor scalar(Object position) {
        Tensor tensor = Tensor.constant(position);
        Problem.require(
                tensor.type().isInteger() && tensor.shape().canHaveRank(0),
                "A position must be a whole number or an integer scalar, not %s; for several use gather",
                tensor.output().tensorType());
        return tensor;
    }
}
