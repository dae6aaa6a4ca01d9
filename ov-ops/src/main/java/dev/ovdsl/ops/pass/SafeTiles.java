package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.opset.shape.Tile;
import java.util.Arrays;
import java.util.stream.IntStream;

/// The CPU makes a Tile of each axis, last axis first. On a dynamic shape of rank 4 or 5, one that repeats a single
/// channel mistakes the memory layout of the one before it.
final class SafeTiles {
    private SafeTiles() {}

    /// Whether this repeats a single channel, which is axis 1.
    static boolean repeatsOneChannel(Node node) {
        Shape from = node.inputs().getFirst().shape();
        Shape to = node.output().shape();
        return (to.rank() == 4 || to.rank() == 5)
                && from.rank() >= to.rank() - 1
                && !from.isStatic()
                && from.dim(1 - to.rank()).is(1)
                && !to.dim(1).is(1);
    }

    /// The value of `node`, with a single channel repeated first if later axes are repeated as well.
    static Output of(Node node, Tile op) {
        long[] counts = op.repeats().longs();
        if (counts == null || !repeatsOneChannel(node)) {
            return node.output();
        }
        int channel = counts.length + 1 - node.output().shape().rank();
        if (Arrays.stream(counts).skip(channel + 1L).allMatch(count -> count == 1)) {
            return node.output();
        }
        long[] first = IntStream.range(0, counts.length)
                .mapToLong(axis -> axis == channel ? counts[axis] : 1)
                .toArray();
        long[] rest = counts.clone();
        rest[channel] = 1;
        return ShapeOps.tile(ShapeOps.tile(op.data(), first), rest);
    }
}
