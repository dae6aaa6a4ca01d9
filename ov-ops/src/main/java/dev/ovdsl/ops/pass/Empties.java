package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.opset.comparison.ComparisonOps.equal;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gather;
import static dev.ovdsl.ops.opset.logic.LogicOps.select;
import static dev.ovdsl.ops.opset.shape.ShapeOps.assumeShape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.identity;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;

import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.AutoBroadcast;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.logic.Select;
import dev.ovdsl.ops.opset.shape.Broadcast;
import dev.ovdsl.ops.opset.shape.Identity;
import dev.ovdsl.ops.opset.shape.Reshape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Makes a value with a static 0 beside run-time sizes from its sizes alone, since it has no elements to compute.
/// OpenVINO takes an empty constant for any number that a pattern asks for, and its kernels take a 0 for a 1.
final class Empties {
    /// Where each named size of the node's inputs can be read.
    private final Map<String, Place> places = new HashMap<>();

    private record Place(Output tensor, long axis) {
        Output size() {
            return gather(shapeOf(tensor), new long[] {tensor.shape().axis(axis)}, 0);
        }
    }

    private Empties() {}

    /// What stands for the outputs of `node`; null if it has elements, or if only the op itself can tell its sizes.
    static @Nullable List<Output> of(Node node) {
        for (int i = 0; i < node.outputs().size(); i++) {
            if (!canBeMade(node.outputs().get(i))) {
                return null;
            }
        }
        return computesNothing(node) || Bodies.hasBody(node) ? null : new Empties().replace(node);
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

    /// Once every size of the inputs has a name, inference tells which of them the outputs have.
    private @Nullable List<Output> replace(Node node) {
        Output given = givenSizes(node);
        Node probe = node.withInputs(node.inputs().stream().map(this::named).toList());
        var made = new ArrayList<Output>();
        for (Output old : node.outputs()) {
            Output sizes = given != null ? given : read(node, probe.outputs().get(old.index()));
            if (sizes == null) {
                return null;
            }
            Output empty = broadcast(Constant.of(NdArray.allocate(old.type())), sizes);
            Output exact = empty.shape().equals(old.shape()) ? empty : assumeShape(empty, old.shape());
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

    private Output named(Output input) {
        Shape shape = input.shape();
        for (int axis = 0; shape.hasRank() && axis < shape.rank(); axis++) {
            Dim size = shape.dim(axis);
            if (!size.isStatic()) {
                String name = size.name();
                if (name == null) {
                    name = "$size" + places.size();
                    shape = shape.with(axis, size.withName(name));
                }
                places.putIfAbsent(name, new Place(input, axis));
            }
        }
        return shape.equals(input.shape()) ? input : assumeShape(input, shape);
    }

    private @Nullable Output read(Node node, Output probed) {
        var parts = new ArrayList<Object>();
        for (int axis = -probed.shape().rank(); axis < 0; axis++) {
            Dim size = probed.shape().dim(axis);
            Place place = places.get(size.name());
            if (size.isStatic()) {
                parts.add(new long[] {size.value()});
            } else if (place != null) {
                parts.add(place.size());
            } else if (broadcasts(node)) {
                parts.add(stretched(node.inputs(), axis));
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
        return operands.stream()
                .filter(operand -> operand.shape().rank() >= -axis)
                .map(operand -> new Place(operand, axis).size())
                .reduce((a, b) -> select(equal(a, 1), b, a))
                .orElseThrow();
    }
}
