package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.ValueFlow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Reorders the axes of `data`.
///
/// @param order for each axis of the result, the axis of `data` that it is; an empty list reverses the axes
@Op(opset = 1)
public record Transpose(
        Output data, @In(value = INDEX, rank = 1) Output order) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Dim count = order.shape().elements();
        Shape shape = data.shape().hasRank() || !count.isStatic() ? data.shape() : Shape.ofRank(count.value());
        if (!shape.hasRank()) {
            return data.tensorType();
        }
        require(
                count.canBe(0) || count.canBe(shape.rank()),
                "order must list all %d axes, not %s",
                shape.rank(),
                count);
        int[] axes = axes(shape.rank());
        if (axes == null) {
            Dim any = shape.dims().stream().reduce(Dim::union).orElse(Dim.UNKNOWN);
            return data.tensorType().with(Shape.ofDims(Collections.nCopies(shape.rank(), any)));
        }
        var sizes = new ArrayList<Dim>(axes.length);
        for (int axis : axes) {
            sizes.add(shape.dim(axis));
        }
        return data.tensorType().with(Shape.ofDims(sizes));
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        int[] axes = axes(type.shape().rank());
        if (axes == null) {
            return null;
        }
        return ValueFlow.pick(data, type.shape(), place -> {
            long[] source = new long[axes.length];
            for (int i = 0; i < axes.length; i++) {
                source[axes[i]] = place[i];
            }
            return source;
        });
    }

    private int @Nullable [] axes(int rank) {
        if (order.shape().elements().is(0)) {
            return IntStream.range(0, rank).map(axis -> rank - 1 - axis).toArray();
        }
        long[] listed = order.longs();
        if (listed == null) {
            return null;
        }
        for (long axis : listed) {
            require(axis >= 0, "order counts the axes from 0, so it cannot hold %d", axis);
        }
        return Axes.distinct(listed, rank);
    }
}
