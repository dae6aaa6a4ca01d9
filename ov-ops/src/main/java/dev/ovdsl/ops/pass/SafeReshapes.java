package dev.ovdsl.ops.pass;

import com.google.common.collect.Comparators;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.reduction.ReduceOp;
import dev.ovdsl.ops.opset.shape.Broadcast;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.Reshape;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.opset.shape.Transpose;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Other spellings for the reshapes that OpenVINO's own passes get wrong.
final class SafeReshapes {
    private SafeReshapes() {}

    /// A static reshape or Concat may share a fixed buffer with a dynamic input, which the plugin copies there before
    /// it looks at the size. With a copy in between, the size is looked at first.
    static Node sizeChecked(Node node, Origins origins) {
        if (!node.output().shape().isStatic()) {
            return node;
        }
        var inputs = new ArrayList<>(node.inputs());
        inputs.subList(0, node.op() instanceof Concat ? inputs.size() : 1).replaceAll(data -> {
            Output source = origins.unmoved(data);
            boolean exposed = !source.shape().isStatic()
                    && data.shape().hasRank()
                    && Barriers.canCopy(data)
                    && !Barriers.isCopy(source);
            return exposed ? Barriers.copied(data) : data;
        });
        return node.withInputs(inputs);
    }

    /// A Broadcast that only adds axes is dropped beside a constant that has them, which may be dropped in turn. That
    /// of a scalar to no axes kills the process. Null for any other.
    static @Nullable Output of(Node node, Broadcast op) {
        Shape from = op.data().shape();
        Shape to = node.output().shape();
        if (to.equals(Shape.SCALAR)) {
            return op.data();
        }
        if (to.isStatic() && to.elements().is(1) && from.hasRank() && !from.isStatic() && Barriers.canCopy(op.data())) {
            // It would be dropped whatever size the input turns out to have.
            return ShapeOps.reshape(Barriers.copied(op.data()), to.toLongArray());
        }
        int added = from.hasRank() && to.hasRank() && op.axesMapping() == null ? to.rank() - from.rank() : 0;
        return added > 0 && to.isStatic() && to.elements().equals(from.elements()) && !to.isEmpty()
                ? ShapeOps.unsqueeze(op.data(), IntStream.range(0, added).toArray())
                : null;
    }

    /// A Transpose that only moves axes of size 1 becomes a Reshape, which misreads a run-time size of 0 if there are
    /// several run-time sizes. Null for any other.
    static @Nullable Output of(Node node, Transpose op) {
        Shape from = op.data().shape();
        long[] order = op.order().longs();
        if (order == null
                || order.length == 0
                || !from.hasRank()
                || from.dims().stream().filter(size -> !size.isStatic()).count() < 2
                || from.dims().stream().noneMatch(size -> size.canBe(0))) {
            return null;
        }
        List<Long> others = LongStream.of(order)
                .filter(axis -> !from.dim(axis).is(1))
                .boxed()
                .toList();
        if (others.size() == order.length || !Comparators.isInOrder(others, Long::compare)) {
            return null;
        }
        Output bare = ShapeOps.squeeze(op.data(), options -> options.axes(axesOfOne(from)));
        return ShapeOps.unsqueeze(bare, axesOfOne(node.output().shape()));
    }

    private static int[] axesOfOne(Shape shape) {
        return IntStream.range(0, shape.rank())
                .filter(axis -> shape.dim(axis).is(1))
                .toArray();
    }

    /// The value of `node` in a safe spelling, or null if it has one already.
    static @Nullable Output of(Node node) {
        if (!(node.op() instanceof Reshape op) || !op.data().shape().hasRank()) {
            return null;
        }
        Shape from = op.data().shape();
        Shape to = node.output().shape();
        // Compiling a MatMul that is reshaped to a scalar kills the process, even with elementwise ops between.
        if (to.equals(Shape.SCALAR) && from.rank() > 1) {
            Output ones = from.isStatic() ? op.data() : ShapeOps.reshape(op.data(), List.of(1));
            int[] axes = IntStream.range(0, ones.shape().rank()).toArray();
            return ShapeOps.squeeze(ones, options -> options.axes(axes));
        }
        // A reshape that keeps the rank of a reduction's result and has a 1 where an axis was reduced is left out, so
        // that `x.sum(0).reshape(1, -1)` has the shape of `x.sum(0)`. With keep_dims it stays.
        Node source = op.data().node();
        if (source.op() instanceof ReduceOp reduction
                && !reduction.keepDims()
                && to.hasRank()
                && to.rank() == from.rank()
                && to.dims().stream().anyMatch(size -> size.is(1))) {
            Output kept = source.with(source.inputs(), Map.of("keep_dims", true))
                    .labelled(null)
                    .output();
            long[] target = Shortcuts.literalTarget(to);
            if (target != null) {
                return ShapeOps.reshape(kept, target);
            }
            return op.specialZero()
                    ? null
                    : node.withInputs(List.of(kept, op.shape())).output();
        }
        return null;
    }
}
