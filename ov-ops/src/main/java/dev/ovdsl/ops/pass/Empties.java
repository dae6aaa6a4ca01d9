package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.opset.comparison.ComparisonOps.equal;
import static dev.ovdsl.ops.opset.logic.LogicOps.select;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.identity;

import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.AutoBroadcast;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.logic.Select;
import dev.ovdsl.ops.opset.shape.Broadcast;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.Identity;
import dev.ovdsl.ops.opset.shape.Reshape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Makes a value with a static 0 beside run-time sizes from its sizes alone, since it has no elements to compute.
/// OpenVINO takes an empty constant for any number that a pattern asks for, and its kernels take a 0 for a 1.
final class Empties {
    private Empties() {}

    /// What stands for the outputs of `node`; null if it has elements, or if only the op itself can tell its sizes.
    static @Nullable List<Output> of(Node node) {
        for (int i = 0; i < node.outputs().size(); i++) {
            if (!canBeMade(node.outputs().get(i))) {
                return null;
            }
        }
        return computesNothing(node) || Bodies.hasBody(node) ? null : replace(node);
    }

    private static boolean canBeMade(Output value) {
        return value.shape().isEmpty()
                && value.type() != ElementType.STRING
                && value.type().bits() >= Byte.SIZE;
    }

    private static boolean computesNothing(Node node) {
        return node.op() instanceof Identity
                || node.op() instanceof BuildOnly
                || (node.op() instanceof Broadcast op && op.data().shape().equals(Shape.SCALAR));
    }

    private static @Nullable List<Output> replace(Node node) {
        Output given = givenSizes(node);
        var places = new SizePlaces(node);
        var made = new ArrayList<Output>();
        for (Output old : node.outputs()) {
            Output sizes = given != null ? given : read(old, places);
            if (sizes == null) {
                return null;
            }
            Output empty = SizePlaces.zeros(old.type(), sizes);
            Output exact = SizePlaces.like(empty, old);
            made.add(exact != empty && Labels.has(node) ? identity(exact) : exact);
        }
        return made;
    }

    private static @Nullable Output givenSizes(Node node) {
        return switch (node.op()) {
            case Broadcast op when op.mode() == Broadcast.Mode.NUMPY -> op.targetShape();
            case Reshape op when !op.specialZero() && hasNoWildcard(op.shape().values()) -> op.shape();
            default -> null;
        };
    }

    private static boolean hasNoWildcard(@Nullable List<Dim> sizes) {
        return sizes != null && sizes.stream().allMatch(size -> size.min() >= 0);
    }

    private static @Nullable Output read(Output old, SizePlaces places) {
        Node node = old.node();
        var parts = new ArrayList<Output>();
        for (int axis = -old.shape().rank(); axis < 0; axis++) {
            Output size = places.find(old.index(), axis);
            if (size != null) {
                parts.add(size);
            } else if (broadcasts(node)) {
                parts.add(stretched(node.inputs(), axis));
            } else if (node.op() instanceof Concat op
                    && old.shape().axis(op.axis()) == old.shape().axis(axis)) {
                parts.add(sizesOn(op.inputs(), axis).reduce(ArithmeticOps::add).orElseThrow());
            } else {
                return null;
            }
        }
        return concat(parts, 0);
    }

    private static boolean broadcasts(Node node) {
        return (node.op() instanceof Select || node.op() instanceof BinaryOp)
                && !node.attributes().containsValue(AutoBroadcast.PDPD);
    }

    /// The size that `operands` broadcast to on an axis that is counted from the end.
    private static Output stretched(List<Output> operands, int axis) {
        return sizesOn(operands, axis)
                .reduce((a, b) -> select(equal(a, 1), b, a))
                .orElseThrow();
    }

    private static Stream<Output> sizesOn(List<Output> operands, int axis) {
        return operands.stream()
                .filter(operand -> operand.shape().rank() >= -axis)
                .map(operand -> SizePlaces.size(operand, axis));
    }
}
