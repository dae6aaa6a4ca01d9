package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gather;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.tile;
import static dev.ovdsl.ops.opset.shape.ShapeOps.unsqueeze;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.shape.Tile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/// The CPU makes a Tile of each axis, last axis first, if there is a constant count for each. Otherwise it gets
/// three or more repeated axes wrong. On a dynamic shape, a Tile of a single channel mistakes the layout of the one
/// before it.
final class SafeTiles {
    private SafeTiles() {}

    /// Whether `data` is such a dynamic value with a single channel, which is axis 1, once it has this rank.
    static boolean hasOneChannel(Output data, int rank) {
        Shape shape = data.shape();
        return (rank == 4 || rank == 5)
                && shape.rank() >= rank - 1
                && !shape.isStatic()
                && shape.dim(1 - rank).is(1);
    }

    /// The value of `node` in a safe spelling: an axis at a time, from axis 1 on.
    static Output of(Node node, Tile op) {
        int rank = node.output().shape().rank();
        List<Dim> known = op.repeats().values();
        Dim length = op.repeats().shape().elements();
        if (!length.isStatic() || op.data().type() == ElementType.STRING) {
            return node.output();
        }
        int first = rank - (int) length.value();
        int[] repeated = IntStream.rangeClosed(1, rank)
                .map(axis -> axis % rank)
                .filter(axis -> axis >= first
                        && (known == null || !known.get(axis - first).is(1)))
                .toArray();
        int missing = rank - op.data().shape().rank();
        boolean isSplit = first == 0 && missing == 0 && op.repeats().longs() != null;
        boolean unsafe = (repeated.length > 1 && hasOneChannel(op.data(), rank)) || (repeated.length > 2 && !isSplit);
        if (!unsafe) {
            return node.output();
        }
        Output tiled = missing == 0
                ? op.data()
                : unsqueeze(op.data(), IntStream.range(0, missing).toArray());
        for (int axis : repeated) {
            var counts = new ArrayList<>(Collections.nCopies(rank, constant(new long[] {1})));
            counts.set(axis, convert(gather(op.repeats(), new long[] {axis - first}, 0), ElementType.I64));
            tiled = tile(hasOneChannel(tiled, rank) ? Barriers.apart(tiled) : tiled, concat(counts, 0));
        }
        return SizePlaces.like(tiled, node.output());
    }
}
