package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import com.google.common.math.LongMath;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.Entries;
import java.util.List;
import java.util.stream.IntStream;

/// The shapes of ops that move blocks between the spatial axes and the channels or the batch.
final class Blocks {
    private Blocks() {}

    static Shape depthToSpace(Shape shape, int blockSize) {
        return withDepth(shape, blockSize, true);
    }

    static Shape spaceToDepth(Shape shape, int blockSize) {
        return withDepth(shape, blockSize, false);
    }

    static Shape batchToSpace(Shape shape, Output blockShape, Output cropsBegin, Output cropsEnd) {
        if (!shape.hasRank()) {
            return shape;
        }
        List<Dim> blocks = blocks(shape, blockShape);
        List<Dim> crops = margins(shape.rank(), cropsBegin, cropsEnd, "crops");
        Shape result = shape.with(0, divide(shape.dim(0), Shape.ofDims(blocks).elements(), 0));
        for (int axis = 1; axis < shape.rank(); axis++) {
            Dim whole = shape.dim(axis).times(blocks.get(axis));
            require(crops.get(axis).min() <= whole.max(), "the crops exceed the %s elements of axis %d", whole, axis);
            result = result.with(axis, whole.minus(crops.get(axis)).atLeast(0));
        }
        return result;
    }

    static Shape spaceToBatch(Shape shape, Output blockShape, Output padsBegin, Output padsEnd) {
        if (!shape.hasRank()) {
            return shape;
        }
        List<Dim> blocks = blocks(shape, blockShape);
        List<Dim> pads = margins(shape.rank(), padsBegin, padsEnd, "pads");
        Shape result = shape.with(0, shape.dim(0).times(Shape.ofDims(blocks).elements()));
        for (int axis = 1; axis < shape.rank(); axis++) {
            result = result.with(axis, divide(shape.dim(axis).plus(pads.get(axis)), blocks.get(axis), axis));
        }
        return result;
    }

    private static Shape withDepth(Shape shape, int blockSize, boolean toSpace) {
        require(blockSize > 0, "block_size must be 1 or more, not %d", blockSize);
        if (!shape.hasRank()) {
            return shape;
        }
        require(shape.rank() >= 3, "data must be [batch, channels, spatial axes...], not %s", shape);
        Dim block = Dim.of(blockSize);
        Dim cells = Dim.of(LongMath.checkedPow(blockSize, shape.rank() - 2));
        Shape result = shape.with(
                1, toSpace ? divide(shape.dim(1), cells, 1) : shape.dim(1).times(cells));
        for (int axis = 2; axis < shape.rank(); axis++) {
            Dim size = shape.dim(axis);
            result = result.with(axis, toSpace ? size.times(block) : divide(size, block, axis));
        }
        return result;
    }

    private static List<Dim> blocks(Shape shape, Output blockShape) {
        require(shape.rank() >= 2, "data must be [batch, spatial axes...], not %s", shape);
        List<Dim> blocks = Entries.of(blockShape, shape.rank(), "block_shape");
        require(blocks.getFirst().canBe(1), "block_shape must start with 1, for the batch");
        return blocks.stream()
                .map(block -> Entries.atLeast(block, 1, "block_shape"))
                .toList();
    }

    /// For each axis, the amounts at its two ends added up.
    private static List<Dim> margins(int rank, Output begin, Output end, String name) {
        List<Dim> before = Entries.of(begin, rank, name + "_begin");
        List<Dim> after = Entries.of(end, rank, name + "_end");
        List<Dim> sums = IntStream.range(0, rank)
                .mapToObj(axis ->
                        Entries.atLeast(before.get(axis), 0, name).plus(Entries.atLeast(after.get(axis), 0, name)))
                .toList();
        require(sums.getFirst().canBe(0), "the %s must start with 0, for the batch", name);
        return sums;
    }

    private static Dim divide(Dim size, Dim block, int axis) {
        return orFail(size.exactDiv(block), "blocks of %s do not divide the size %s of axis %d", block, size, axis);
    }
}
