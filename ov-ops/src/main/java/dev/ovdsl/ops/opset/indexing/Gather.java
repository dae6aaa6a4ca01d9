package dev.ovdsl.ops.opset.indexing;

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
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.ValueFlow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Takes the slices of `data` at `indices` along one axis. The axes of `indices` stand in for that axis.
///
/// @param indices negative ones count from the end; one that is out of range at run time reads zeros
/// @param batchDims how many leading axes `data` and `indices` share, each batch entry having its own indices
@Op(
        opset = 8,
        alsoReads = {1, 7})
public record Gather(
        Output data,
        @In(INDEX) Output indices,
        @In(value = INDEX, maxRank = 1) Output axis,
        @Default("0") int batchDims)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape shape = data.shape();
        Shape picks = indices.shape();
        require(!shape.equals(Shape.SCALAR), "data is a scalar, so it has no axis to gather along");
        Long along = Axes.single(axis, "axis");
        if (along != null) {
            Indices.check(indices, shape.dim(along), along);
        }
        if (!shape.hasRank() || !picks.hasRank()) {
            return data.tensorType().with(Shape.UNKNOWN_RANK);
        }
        int batch = batchDims < 0 ? batchDims + picks.rank() : batchDims;
        require(
                batch >= 0 && batch <= picks.rank(),
                "batch_dims %d is out of range for the indices %s",
                batchDims,
                picks);
        int place = shape.axis(along == null ? -1 : along);
        require(batch <= place, "the axis must come after the %d batch axes", batch);
        Shape result = Indices.alongAxis(shape, picks, place, batch);
        boolean settled = along != null || batch == place;
        return data.tensorType()
                .with(settled ? result : result.slice(0, batch).concat(Shape.ofRank(result.rank() - (long) batch)));
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        Long along = Axes.single(axis, "axis");
        long[] picks = indices.longs();
        if (along == null || picks == null || batchDims != 0) {
            return null;
        }
        Shape shape = data.shape();
        int place = shape.axis(along);
        // With the indices as one axis, the elements come in the same order.
        Shape flat = shape.with(place, Dim.of(picks.length));
        return ValueFlow.pick(data, flat, source -> {
            source[place] =
                    Math.floorMod(picks[(int) source[place]], shape.dim(place).value());
            return source;
        });
    }
}
