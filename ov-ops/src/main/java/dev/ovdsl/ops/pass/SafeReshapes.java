package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.reduction.ReduceOp;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.Reshape;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
