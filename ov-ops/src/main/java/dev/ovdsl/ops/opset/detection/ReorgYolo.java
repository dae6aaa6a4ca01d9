package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;
import java.util.Set;

/// YOLOv2's rearrangement of square blocks of pixels into channels.
///
/// @param data `[batch, channels, height, width]`, with at least `stride * stride` channels
/// @param stride the side of a block, given once or for both axes
@Op(opset = 2)
public record ReorgYolo(@In(rank = 4) Output data, List<Integer> stride) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        require(Set.copyOf(stride).size() == 1, "stride must be one number for both axes, not %s", stride);
        long side = Regions.positive("stride", stride.getFirst());
        Shape shape = data.shape();
        Dim channels = shape.dim(1);
        require(
                channels.max() >= side * side,
                "stride %d needs %d channels or more, not %s",
                side,
                side * side,
                channels);
        Dim height = orFail(
                shape.dim(2).exactDiv(Dim.of(side)), "stride %d does not divide the height %s", side, shape.dim(2));
        Dim width = orFail(
                shape.dim(3).exactDiv(Dim.of(side)), "stride %d does not divide the width %s", side, shape.dim(3));
        return data.tensorType().with(Shape.of(shape.dim(0), channels.times(side * side), height, width));
    }
}
