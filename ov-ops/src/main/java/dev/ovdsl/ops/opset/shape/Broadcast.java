package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.Broadcasting;
import dev.ovdsl.ops.opset.ValueFlow;
import dev.ovdsl.ops.opset.Values;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Repeats `data` along new axes and axes of size 1 to fill a shape.
///
/// @param axesMapping for `EXPLICIT` only: for each axis of `data`, its axis in the result, in rising order
@Op(opset = 3)
public record Broadcast(
        Output data,
        @In(value = INDEX, rank = 1) Output targetShape,
        @In(value = INDEX, rank = 1) @Nullable Output axesMapping,
        @Default("numpy") Mode mode)
        implements SingleOutputOp {
    /// How the axes of `data` meet those of the target.
    public enum Mode {
        /// They are paired from the end, and the result has the target's shape.
        NUMPY,
        /// They are paired as `axesMapping` says.
        EXPLICIT,
        /// They are paired from the end, and a size of 1 in the target stretches too.
        BIDIRECTIONAL
    }

    @Override
    public TensorType infer() {
        require(mode == Mode.EXPLICIT || axesMapping == null, "axes_mapping is only for the explicit mode");
        require(mode != Mode.EXPLICIT || axesMapping != null, "the explicit mode needs axes_mapping");
        Shape target = Values.shape(targetShape, "a size");
        return data.tensorType()
                .with(mode == Mode.BIDIRECTIONAL ? Broadcasting.numpy(data.shape(), target) : stretched(target));
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        int[] places = places(type.shape());
        if (places == null) {
            return null;
        }
        return ValueFlow.pick(
                data,
                type.shape(),
                place -> IntStream.range(0, places.length)
                        .mapToLong(axis -> data.shape().dim(axis).is(1) ? 0 : place[places[axis]])
                        .toArray());
    }

    private Shape stretched(Shape target) {
        int[] places = places(target);
        Shape result = target;
        for (int axis = 0; places != null && axis < places.length; axis++) {
            Dim size = data.shape().dim(axis);
            if (!size.canBe(1)) {
                Dim merged = target.dim(places[axis]).merge(size);
                result = result.with(places[axis], orFail(merged, "%s does not stretch to %s", data.shape(), target));
            }
        }
        return result;
    }

    /// For each axis of `data`, its axis in the result; null if that is not known.
    private int @Nullable [] places(Shape result) {
        if (!data.shape().hasRank() || !result.hasRank()) {
            return null;
        }
        int rank = data.shape().rank();
        require(rank <= result.rank(), "%s has more axes than the target %s", data.shape(), result);
        if (axesMapping == null) {
            return IntStream.range(result.rank() - rank, result.rank()).toArray();
        }
        if (rank == 0) {
            return new int[0];
        }
        require(axesMapping.shape().elements().canBe(rank), "axes_mapping must list all %d axes of data", rank);
        long[] listed = axesMapping.longs();
        if (listed == null) {
            return null;
        }
        for (int i = 0; i < rank; i++) {
            require(listed[i] > (i == 0 ? -1 : listed[i - 1]), "axes_mapping must rise from 0 or more");
        }
        return Axes.normalize(listed, result.rank());
    }
}
