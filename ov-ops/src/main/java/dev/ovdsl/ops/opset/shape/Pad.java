package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Entries;
import dev.ovdsl.ops.opset.ValueFlow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Adds elements before and after `data` along each axis. A negative amount removes elements.
///
/// @param padsBegin for each axis, how many to add at the start
/// @param padsEnd for each axis, how many to add at the end
/// @param padValue the scalar that `CONSTANT` fills in; 0 if left out
@Op(opset = 12, alsoReads = 1)
public record Pad(
        Output data,
        @In(value = INDEX, rank = 1) Output padsBegin,
        @In(value = INDEX, rank = 1) Output padsEnd,
        @In(rank = 0) @Nullable Output padValue,
        @Default("constant") Mode padMode)
        implements SingleOutputOp {
    /// Where the new elements come from.
    public enum Mode {
        /// They are `padValue`.
        CONSTANT,
        /// They repeat the outermost element.
        EDGE,
        /// They mirror the data, without the outermost element.
        REFLECT,
        /// They mirror the data, with the outermost element.
        SYMMETRIC
    }

    @Override
    public TensorType infer() {
        Shape shape = data.shape();
        if (!shape.hasRank()) {
            return data.tensorType();
        }
        List<Dim> before = Entries.of(padsBegin, shape.rank(), "pads_begin");
        List<Dim> after = Entries.of(padsEnd, shape.rank(), "pads_end");
        var sizes = new ArrayList<Dim>();
        for (int axis = 0; axis < shape.rank(); axis++) {
            Dim size = shape.dim(axis);
            checkReach(size, Math.max(before.get(axis).min(), after.get(axis).min()), axis);
            Dim padded = size.plus(before.get(axis).plus(after.get(axis)));
            require(padded.max() >= 0, "the pads remove more than the %s elements of axis %d", size, axis);
            sizes.add(padded.atLeast(0));
        }
        return data.tensorType().with(Shape.ofDims(sizes));
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        long[] before = padsBegin.longs();
        if (before == null) {
            return null;
        }
        Dim fill = padValue == null
                ? Dim.of(0)
                : Entries.of(padValue, 1, "pad_value").getFirst();
        UnaryOperator<long[]> source = place -> {
            Arrays.setAll(place, axis -> place[axis] - before[axis]);
            return place;
        };
        return ValueFlow.pick(data, type.shape(), source, padMode == Mode.CONSTANT ? fill : Dim.ANY_VALUE);
    }

    private void checkReach(Dim size, long pad, int axis) {
        boolean reaches = switch (padMode) {
            case CONSTANT -> true;
            case EDGE -> size.max() > 0;
            case REFLECT -> pad < size.max();
            case SYMMETRIC -> pad <= size.max();
        };
        require(
                pad <= 0 || reaches,
                "axis %d has %s elements, too few to pad by %d in the mode %s",
                axis,
                size,
                pad,
                padMode);
    }
}
