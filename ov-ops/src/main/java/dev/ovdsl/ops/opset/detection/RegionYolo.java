package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import java.util.List;

/// Applies YOLO's activations to the box centres, objectness and class scores of each region.
///
/// @param data `[batch, regions * (coords + 1 + classes), height, width]`
/// @param num the number of regions with `do_softmax`
/// @param doSoftmax true for YOLOv2: softmax over the classes, and a flattened result. False for YOLOv3's sigmoid
/// @param mask the regions of this layer without `do_softmax`
/// @param axis the first axis to flatten
/// @param endAxis the last axis to flatten
/// @param anchors the regions' widths and heights, kept for the reader of the result
@Op(opset = 1)
public record RegionYolo(
        @In(value = FLOAT, rank = 4) Output data,
        @Default("4") int coords,
        int classes,
        int num,
        boolean doSoftmax,
        @Default("") List<Integer> mask,
        @Default("1") int axis,
        @Default("3") int endAxis,
        @Default("") List<Double> anchors)
        implements SingleOutputOp {
    private static final String CHANNELS = "regions * (coords + 1 + classes)";

    @Override
    public TensorType infer() {
        require(coords >= 0 && classes >= 0, "coords and classes cannot be negative (%d and %d)", coords, classes);
        require(doSoftmax || !mask.isEmpty(), "mask must list the regions when do_softmax is false");
        int regions = doSoftmax ? Regions.positive("num", num) : mask.size();
        Shape shape = new AxisSizes()
                .let(CHANNELS, regions * (coords + 1L + classes))
                .match("data", data, "batch", CHANNELS, "height", "width")
                .shape("batch", CHANNELS, "height", "width");
        return data.tensorType().with(doSoftmax ? flattened(shape) : shape);
    }

    private Shape flattened(Shape shape) {
        int from = shape.axis(axis);
        int to = shape.axis(endAxis) + 1;
        require(from < to, "axis %d comes after end_axis %d", axis, endAxis);
        return Shape.of(
                shape.slice(0, from).dims(),
                shape.slice(from, to).elements(),
                shape.slice(to, shape.rank()).dims());
    }
}
