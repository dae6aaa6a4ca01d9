package dev.ovdsl.ops.pass;

import com.google.common.collect.Comparators;
import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Topology;
import dev.ovdsl.ops.opset.arithmetic.CumSum;
import dev.ovdsl.ops.opset.conversion.Convert;
import dev.ovdsl.ops.opset.conversion.ConvertLike;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.logic.Select;
import dev.ovdsl.ops.opset.reduction.TopK;
import dev.ovdsl.ops.opset.shape.Broadcast;
import dev.ovdsl.ops.opset.shape.Identity;
import dev.ovdsl.ops.opset.shape.ReshapingOp;
import dev.ovdsl.ops.opset.shape.ShapeOf;
import dev.ovdsl.ops.opset.shape.Tile;
import dev.ovdsl.ops.opset.shape.Transpose;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/// What values are computed from. Each node is looked at once, however many values are asked about.
final class Origins {
    /// From the earliest known to the latest.
    enum Origin {
        CONSTANTS,
        SIZES,
        DATA
    }

    /// The ops that `Tensor` uses and OpenVINO's passes cannot work out.
    private static final Set<String> NOT_FOLDED = Set.of(
            "BitwiseAnd",
            "BitwiseOr",
            "BitwiseXor",
            "Bucketize",
            "Elu",
            "GatherElements",
            "IsFinite",
            "IsInf",
            "LogSoftmax",
            "Roll");

    private final Map<Node, Origin> known = new HashMap<>();
    private final Set<Node> unfolded = new HashSet<>();
    private final Set<Node> turning = new HashSet<>();
    private final Map<Output, Output> unmoved = new HashMap<>();

    Origin of(Output value) {
        if (known.containsKey(value.node()) || !isComputed(value.node())) {
            return lookUp(value);
        }
        for (Node node : Topology.sort(List.of(value.node()), one -> !known.containsKey(one) && isComputed(one))) {
            Origin latest = Origin.CONSTANTS;
            for (Output input : node.op() instanceof ConvertLike cast ? List.of(cast.data()) : node.inputs()) {
                latest = Comparators.max(latest, lookUp(input));
            }
            known.put(node, latest);
            if (latest == Origin.CONSTANTS && staysUnfolded(node)) {
                unfolded.add(node);
            } else if (latest != Origin.CONSTANTS && mayTurn(node)) {
                turning.add(node);
            }
        }
        return lookUp(value);
    }

    /// Whether the passes should see a constant here. They take any other for a run-time value.
    boolean folds(Output value) {
        return of(value) == Origin.CONSTANTS && !unfolded.contains(value.node());
    }

    private boolean staysUnfolded(Node node) {
        return NOT_FOLDED.contains(node.type().name())
                || (node.op() instanceof TopK op
                        && op.data().type().bits() < Integer.SIZE
                        && op.data().type().isInteger())
                || (node.op() instanceof CumSum && node.output().type() != ElementType.F32)
                || node.inputs().stream().anyMatch(input -> unfolded.contains(input.node()));
    }

    /// Like [#beforeMoves], for a sweep that asks about every step of a chain.
    Output unmoved(Output value) {
        Output source = before(value, one -> onlyMoves(one.node().op()) && !unmoved.containsKey(one));
        if (onlyMoves(value.node().op())) {
            source = unmoved.getOrDefault(source, source);
            unmoved.put(value, source);
        }
        return source;
    }

    /// Whether a value that seems to depend on run-time values may not, once OpenVINO has dropped the side of a Select
    /// that is not taken, a Gather of an only entry, or an empty operand.
    boolean mayTurnConstant(Output value) {
        return of(value) != Origin.CONSTANTS && turning.contains(value.node());
    }

    private boolean mayTurn(Node node) {
        Predicate<Output> early = input -> lookUp(input) == Origin.CONSTANTS
                || turning.contains(input.node())
                || input.shape().isEmpty();
        return switch (node.op()) {
            case Gather op when picksOnlyEntry(op) -> early.test(op.data());
            case Select op
            when unmoved(op.condition()).shape().elements().is(1) ->
                early.test(op.condition()) && (early.test(op.then()) || early.test(op.otherwise()));
            default -> node.inputs().stream().allMatch(early);
        };
    }

    private static boolean picksOnlyEntry(Gather op) {
        long[] axis = op.axis().longs();
        return axis != null
                && op.data().shape().dim(axis[0]).is(1)
                && op.indices().shape().elements().is(1);
    }

    private Origin lookUp(Output value) {
        Node node = value.node();
        if (node.op() instanceof ShapeOf) {
            return node.inputs().getFirst().shape().isStatic() ? Origin.CONSTANTS : Origin.SIZES;
        }
        return node.op() instanceof Constant ? Origin.CONSTANTS : known.getOrDefault(node, Origin.DATA);
    }

    private static boolean isComputed(Node node) {
        return !node.inputs().isEmpty() && node.op().isPure() && !(node.op() instanceof ShapeOf);
    }

    /// The value before the casts and reshapes that lead to this one.
    static Output beforeCasts(Output value) {
        return before(value, one -> onlyRecasts(one.node().op()));
    }

    /// The value before the casts, reshapes, transposes and repeats that lead to this one, which has all its elements.
    static Output beforeMoves(Output value) {
        return before(value, one -> onlyMoves(one.node().op()));
    }

    private static Output before(Output value, Predicate<Output> passes) {
        Output source = value;
        while (passes.test(source)) {
            source = source.node().inputs().getFirst();
        }
        return source;
    }

    private static boolean onlyMoves(Operation op) {
        return onlyRecasts(op) || op instanceof Transpose || op instanceof Broadcast || op instanceof Tile;
    }

    private static boolean onlyRecasts(Operation op) {
        return op instanceof Convert
                || op instanceof ConvertLike
                || op instanceof ReshapingOp
                || op instanceof Identity
                || op instanceof BuildOnly;
    }
}
