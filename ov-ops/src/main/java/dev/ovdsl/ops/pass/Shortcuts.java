package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;

import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.conversion.Convert;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.shape.AssumeShape;
import dev.ovdsl.ops.opset.shape.Broadcast;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.Identity;
import dev.ovdsl.ops.opset.shape.Reshape;
import dev.ovdsl.ops.opset.shape.ReshapingOp;
import dev.ovdsl.ops.opset.shape.Roll;
import dev.ovdsl.ops.opset.shape.Transpose;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Skips a step that changes nothing, and merges a step with one of its kind before it, unless that one has a label.
final class Shortcuts {
    private final Function<NdArray, Output> constants;

    Shortcuts(Function<NdArray, Output> constants) {
        this.constants = constants;
    }

    /// A shorter way to the value of `node`, or null.
    @Nullable
    Output of(Node node) {
        return switch (node.op()) {
            case Identity(Output data) -> data;
            case AssumeShape op when op.data().shape().equals(node.output().shape()) -> op.data();
            case Concat op when op.inputs().size() == 1 -> op.inputs().getFirst();
            case ReshapingOp op -> madeSafe(node, reshaped(node, op.data()));
            case Transpose op -> transposed(node, op);
            case Broadcast op -> broadcast(node, op);
            case Convert op -> converted(node, op);
            case Gather op -> op.batchDims() == 0 ? SafeForms.onlyEntry(op) : SafeForms.of(op);
            case Roll op -> SafeForms.of(node, op);
            default -> null;
        };
    }

    private static @Nullable Output madeSafe(Node node, @Nullable Output shorter) {
        Output safe = SafeReshapes.of(shorter == null ? node : shorter.node());
        return safe == null ? shorter : safe;
    }

    private @Nullable Output reshaped(Node node, Output data) {
        if (keepsShape(node, data)) {
            return data;
        }
        if (!(data.node().op() instanceof ReshapingOp first) || Labels.has(data.node())) {
            return null;
        }
        Output source = first.data();
        if (keepsShape(node, source)) {
            return source;
        }
        if (node.op() instanceof Reshape op && !op.specialZero()) {
            return ifAsExact(node, node.withInputs(List.of(source, op.shape())).output());
        }
        long[] target = literalTarget(node.output().shape());
        return target == null ? null : ifAsExact(node, reshape(source, vector(target)));
    }

    private @Nullable Output transposed(Node node, Transpose op) {
        long[] order = orderOf(op);
        if (order == null) {
            return null;
        }
        if (isAscending(order)) {
            return op.data();
        }
        if (op.data().node().op() instanceof Transpose first
                && !Labels.has(op.data().node())) {
            long[] earlier = orderOf(first);
            if (earlier == null) {
                return null;
            }
            long[] both = Arrays.stream(order).map(axis -> earlier[(int) axis]).toArray();
            return isAscending(both)
                    ? first.data()
                    : node.withInputs(List.of(first.data(), vector(both))).output();
        }
        return null;
    }

    private static @Nullable Output broadcast(Node node, Broadcast op) {
        if (keepsShape(node, op.data())) {
            return op.data();
        }
        if (op.data().node().op() instanceof Broadcast first
                && !Labels.has(op.data().node())
                && op.axesMapping() == null
                && first.axesMapping() == null) {
            Output merged =
                    node.withInputs(List.of(first.data(), op.targetShape())).output();
            boolean sure = op.mode() == Broadcast.Mode.NUMPY || keepsShape(node, merged);
            return sure ? ifAsExact(node, merged) : null;
        }
        return null;
    }

    /// A cast of a constant is left alone: that is how weights are decompressed.
    private static @Nullable Output converted(Node node, Convert op) {
        ElementType target = op.destinationType();
        if (op.data().type() == target) {
            return op.data();
        }
        if (op.data().node().op() instanceof Convert(Output source, ElementType between)
                && !Labels.has(op.data().node())
                && source.constant() == null
                && ExactCasts.canSkip(source.type(), between, target)) {
            return source.type() == target
                    ? source
                    : node.withInputs(List.of(source)).output();
        }
        return null;
    }

    /// What an AssumeShape states is hidden from the runtime, which may need the step to learn the shape.
    private static boolean keepsShape(Node node, Output data) {
        return node.output().shape().sameAs(data.shape()) && !(data.node().op() instanceof BuildOnly);
    }

    /// The step in between may have told inference something that the merged one lacks.
    private static @Nullable Output ifAsExact(Node node, Output merged) {
        return merged.tensorType().equals(node.output().tensorType()) ? merged : null;
    }

    /// `shape` as numbers and at most one -1, or null if it cannot be said so.
    static long @Nullable [] literalTarget(Shape shape) {
        if (shape.isStatic() || !shape.hasRank()) {
            return shape.hasRank() ? shape.toLongArray() : null;
        }
        List<Dim> sizes = shape.dims();
        long[] target = sizes.stream()
                .mapToLong(size -> size.isStatic() ? size.value() : -1)
                .toArray();
        return Arrays.stream(target).filter(size -> size <= 0).count() == 1 ? target : null;
    }

    private static long @Nullable [] orderOf(Transpose op) {
        long[] order = op.order().longs();
        if (order == null || order.length > 0) {
            return order;
        }
        Shape shape = op.data().shape();
        return shape.hasRank()
                ? LongStream.range(0, shape.rank())
                        .map(i -> shape.rank() - 1 - i)
                        .toArray()
                : null;
    }

    private static boolean isAscending(long[] order) {
        return IntStream.range(0, order.length).allMatch(axis -> order[axis] == axis);
    }

    private Output vector(long[] values) {
        return constants.apply(NdArray.of(values, values.length));
    }
}
