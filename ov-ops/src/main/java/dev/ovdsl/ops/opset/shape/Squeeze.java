package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Removes axes of size 1. A listed axis that has another size stays.
///
/// @param axes the axes to remove; without any, all of size 1
/// @param allowAxisSkip whether a listed axis of unknown size may turn out not to be 1, which makes the rank unknown
@Op(opset = 15, alsoReads = 1)
public record Squeeze(
        Output data,
        @In(value = INDEX, maxRank = 1) @Nullable Output axes,
        @Default("false") boolean allowAxisSkip) implements ReshapingOp {
    @Override
    public Shape resultShape() {
        Shape shape = data.shape();
        if (!shape.hasRank()) {
            return shape;
        }
        if (axes == null || axes.shape().elements().is(0)) {
            return without(shape, IntStream.range(0, shape.rank()).toArray(), true);
        }
        long[] listed = axes.longs();
        if (listed != null) {
            return without(shape, Axes.normalize(listed, shape.rank()), allowAxisSkip);
        }
        if (shape.dims().stream().noneMatch(size -> size.canBe(1))) {
            return shape;
        }
        return axes.shape().elements().is(1) && !allowAxisSkip ? Shape.ofRank(shape.rank() - 1L) : Shape.UNKNOWN_RANK;
    }

    private static Shape without(Shape shape, int[] axes, boolean onlyIfOne) {
        boolean[] gone = new boolean[shape.rank()];
        for (int axis : axes) {
            gone[axis] = shape.dim(axis).canBe(1);
            if (gone[axis] && onlyIfOne && !shape.dim(axis).isStatic()) {
                return Shape.UNKNOWN_RANK;
            }
        }
        return Shape.ofDims(IntStream.range(0, gone.length)
                .filter(axis -> !gone[axis])
                .mapToObj(shape::dim)
                .toList());
    }
}
