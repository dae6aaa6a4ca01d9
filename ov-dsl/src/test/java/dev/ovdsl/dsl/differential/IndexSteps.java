package dev.ovdsl.dsl.differential;

import static dev.ovdsl.dsl.differential.Step.Accuracy.EXACT;
import static dev.ovdsl.dsl.differential.Value.splice;
import static dev.ovdsl.dsl.differential.Value.with;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;

import com.google.common.primitives.Ints;
import dev.ovdsl.dsl.Index;
import dev.ovdsl.dsl.Promotion;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.differential.Value.Undefined;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The calls that pick, replace and encode elements. */
final class IndexSteps {
    private IndexSteps() {}

    static Step any(Generator random, Value x) {
        if (random.chance(0.2)) {
            return random.chance(0.4) ? oneHot(x, 1 + random.below(4)) : bucketize(random, x);
        }
        int axis = random.below(x.rank());
        int size = x.dims()[axis];
        int given = random.spelled(axis, x.rank());
        return switch (random.below(11)) {
            case 0, 1 -> gather(axis, given, size, positions(random, size, random.dims(random.below(3))));
            case 2 -> gatherElements(axis, given, size, positions(random, size, with(x.dims(), axis, random.below(3))));
            case 4 -> {
                var order = Arrays.stream(random.permutation(size)).iterator();
                yield gather(axis, given, size, random.leaf(I32, new int[] {size}, order::nextInt));
            }
            case 5, 6, 7 -> written(random, x);
            case 3 -> block(random, axis, size);
            default -> slice(random, x, axis);
        };
    }

    private static Term positions(Generator random, int size, int[] dims) {
        return random.leaf(random.chance(0.5) ? I32 : I64, dims, () -> random.below(2 * size) - size);
    }

    private static Step gather(int axis, int given, int size, Term indices) {
        int rank = indices.value().rank();
        return Step.of(
                "gather(%s, " + given + ")",
                EXACT,
                indices,
                (t, at) -> t.gather(at, given),
                (v, at) -> v.pick(
                        splice(v.dims(), axis, 1, at.dims()),
                        i -> splice(
                                i,
                                axis,
                                rank,
                                Math.floorMod((int) at.at(Arrays.copyOfRange(i, axis, axis + rank)), size))));
    }

    private static Step gatherElements(int axis, int given, int size, Term indices) {
        return Step.of(
                "gatherElements(%s, " + given + ")",
                EXACT,
                indices,
                (t, at) -> t.gatherElements(at, given),
                (v, at) -> v.pick(at.dims(), i -> with(i, axis, Math.floorMod((int) at.at(i), size))));
    }

    private static Step block(Generator random, int axis, int size) {
        int length = random.below(size + 1);
        int first = random.below(size - length + 1);
        return Step.of(
                "get(axis " + axis + ": block(%s, " + length + "))",
                EXACT,
                random.leaf(I32, new int[0], () -> first),
                (t, start) -> t.get(along(axis, Index.block(start, length)).toArray(Index[]::new)),
                (v, _) -> v.pick(with(v.dims(), axis, length), i -> with(i, axis, i[axis] + first)));
    }

    private static Step slice(Generator random, Value x, int axis) {
        int size = x.dims()[axis];
        int step = random.oneOf(List.of(1, 1, 2, -1, -2));
        int start = random.below(2 * size + 3) - size - 1;
        int stop = random.below(2 * size + 3) - size - 1;
        boolean open = random.chance(0.5);
        int end = open ? (step > 0 ? size : -1) : limit(stop, size, step);
        int[] places = IntStream.iterate(limit(start, size, step), i -> step > 0 ? i < end : i > end, i -> i + step)
                .toArray();
        int[] part = with(x.dims(), axis, places.length);
        String text = "(axis " + axis + ": %s:" + (open ? "" : stop) + ":" + step;
        Term from = random.leaf(I32, new int[0], () -> start);
        if (random.chance(0.6)) {
            return Step.of(
                    "get" + text + ")",
                    EXACT,
                    from,
                    (t, first) -> t.get(along(axis, new Index.Range(first, open ? null : stop, step))
                            .toArray(Index[]::new)),
                    (v, _) -> v.pick(part, i -> with(i, axis, places[i[axis]])));
        }
        return new Step(
                "set" + text + ", %s)",
                EXACT,
                List.of(from, random.leaf(x.type(), random.chance(0.5) ? part : new int[0])),
                t -> t.get(0).set(along(axis, new Index.Range(t.get(1), open ? null : stop, step)), t.get(2)),
                v -> Value.of(x.type(), x.dims(), i -> {
                    int place = Arrays.stream(places).boxed().toList().indexOf(i[axis]);
                    return place < 0 ? v.get(0).at(i) : v.get(2).at(with(i, axis, place));
                }));
    }

    /** An index in NumPy's spelling, with an entry for every axis. */
    private static Step written(Generator random, Value x) {
        var entries = new ArrayList<String>();
        var shape = new ArrayList<Integer>();
        int[] firsts = new int[x.rank()];
        int[] steps = new int[x.rank()];
        int[] counts = new int[x.rank()];
        for (int axis = 0; axis < x.rank(); axis++) {
            int size = x.dims()[axis];
            if (random.chance(0.1)) {
                entries.add("None");
                shape.add(1);
            }
            firsts[axis] = size == 0 || random.chance(0.6) ? 0 : random.below(size);
            if (size > 0 && random.chance(0.2)) {
                entries.add(String.valueOf(random.spelled(firsts[axis], size)));
                counts[axis] = 1;
                continue;
            }
            steps[axis] = random.chance(0.8) ? 1 : 2;
            int stop = random.chance(0.5) ? size : firsts[axis] + random.below(size - firsts[axis] + 1);
            counts[axis] = Math.ceilDiv(stop - firsts[axis], steps[axis]);
            entries.add((size == 0 ? 0 : random.spelled(firsts[axis], size)) + ":"
                    + (stop < size ? random.spelled(stop, size) : random.chance(0.7) ? "" : stop) + ":" + steps[axis]);
            shape.add(counts[axis]);
        }
        String text = String.join(", ", entries);
        UnaryOperator<int[]> source = i -> IntStream.range(0, i.length)
                .map(axis -> firsts[axis] + i[axis] * steps[axis])
                .toArray();
        return Step.of(
                "get(" + text + ")",
                EXACT,
                t -> t.get(text),
                v -> v.pick(counts, source).reshape(Ints.toArray(shape)));
    }

    private static int limit(int position, int size, int step) {
        int counted = position < 0 ? position + size : position;
        return step > 0 ? Math.clamp(counted, 0, size) : Math.clamp(counted, -1, size - 1);
    }

    private static List<Index> along(int axis, Index index) {
        var indices = new ArrayList<Index>(Collections.nCopies(axis, Index.all()));
        indices.add(index);
        return indices;
    }

    private static Step oneHot(Value x, int depth) {
        Undefined.unless(x.type().isInteger());
        int rank = x.rank();
        return Step.of(
                "oneHot(" + depth + ")",
                EXACT,
                t -> t.oneHot(depth),
                v -> Value.of(
                        F32, splice(v.dims(), rank, 0, depth), i -> v.at(Arrays.copyOf(i, rank)) == i[rank] ? 1 : 0));
    }

    private static Step bucketize(Generator random, Value x) {
        double[] edges = DoubleStream.generate(() -> random.element(x.type()))
                .limit(random.below(5))
                .filter(edge -> !Double.isNaN(edge))
                .sorted()
                .toArray();
        Term boundaries = random.leaf(
                Promotion.numeric(x.type()),
                new int[] {edges.length},
                Arrays.stream(edges).iterator()::nextDouble);
        return Step.of(
                "bucketize(%s)",
                EXACT,
                boundaries,
                Tensor::bucketize,
                (v, _) -> v.map(
                        I64,
                        one -> Arrays.stream(edges)
                                .filter(edge -> !(one < edge))
                                .count()));
    }
}
