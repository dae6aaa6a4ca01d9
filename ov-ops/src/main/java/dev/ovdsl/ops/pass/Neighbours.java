package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Topology;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.UnaryOp;
import dev.ovdsl.ops.opset.conversion.Convert;
import dev.ovdsl.ops.opset.conversion.ConvertLike;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.indexing.Slice;
import dev.ovdsl.ops.opset.indexing.StridedSlice;
import dev.ovdsl.ops.opset.logic.Select;
import dev.ovdsl.ops.opset.reduction.ReduceOp;
import dev.ovdsl.ops.opset.shape.Broadcast;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.Pad;
import dev.ovdsl.ops.opset.shape.ReshapingOp;
import dev.ovdsl.ops.opset.shape.Split;
import dev.ovdsl.ops.opset.shape.Tile;
import dev.ovdsl.ops.opset.shape.Transpose;
import dev.ovdsl.ops.opset.shape.Unsqueeze;
import dev.ovdsl.ops.opset.shape.VariadicSplit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/// Which steps a value may come straight from once OpenVINO has dropped, merged or moved the steps in between. Each
/// node is looked at once, however many values are asked about.
final class Neighbours {
    /// The steps that OpenVINO merges wrongly with some that follow.
    enum Step {
        SLICE_FROM_ZERO,
        RESHAPE,
        UNSQUEEZE,
        UNSQUEEZE_FROM_THE_END,
        /// A reduction that drops its axes.
        REDUCTION,
        KEPT_REDUCTION,
        TRANSPOSE,
        TILE,
        SPLIT
    }

    /// A step, and the rank of its result. Only a value of that rank can be that result.
    private record Source(Step step, int rank) {}

    private final Map<Node, Set<Source>> known = new HashMap<>();
    private final Origins origins;

    Neighbours(Origins origins) {
        this.origins = origins;
    }

    /// Whether `value` may turn out to be the result of such a step, or that result in another shape of its rank.
    boolean mayFollow(Output value, Step step) {
        return value.shape().hasRank() && mayFollow(value, step, value.shape().rank());
    }

    /// Whether `value` may turn out to be a reshaped result of such a step, which has this rank.
    boolean mayFollow(Output value, Step step, int rank) {
        for (Node node : Topology.sort(List.of(value.node()), one -> !known.containsKey(one) && mayVanish(one))) {
            var sources = new HashSet<>(own(node));
            node.inputs().forEach(input -> sources.addAll(lookUp(input.node())));
            known.put(node, Set.copyOf(sources));
        }
        return lookUp(value.node()).contains(new Source(step, rank));
    }

    /// Whether OpenVINO makes a Reshape of this.
    static boolean onlyReshapes(Node node) {
        return switch (node.op()) {
            case ReshapingOp _, Transpose _ -> true;
            case Gather _, ReduceOp _ ->
                node.output()
                        .shape()
                        .elements()
                        .sameAs(node.inputs().getFirst().shape().elements());
            default -> false;
        };
    }

    /// Whether this may take the first elements, with none left out.
    static boolean mayStartAtZero(Slice op) {
        return mayAllBe(op.start(), 0) && mayAllBe(op.step(), 1);
    }

    private Set<Source> lookUp(Node node) {
        Set<Source> sources = known.get(node);
        return sources == null ? own(node) : sources;
    }

    /// Any elementwise op on one run-time value counts: several may add up to none, and the CPU fuses them.
    private boolean mayVanish(Node node) {
        return switch (node.op()) {
            case UnaryOp _, BuildOnly _, Convert _, ConvertLike _, Split _ -> true;
            case VariadicSplit _ -> node.outputs().size() > 1;
            case BinaryOp _ ->
                node.inputs().stream()
                        .anyMatch(input -> isConstant(input)
                                || input.node().inputs().stream().anyMatch(node.inputs()::contains));
            case Select op -> isConstant(op.condition());
            case Concat op -> op.inputs().stream().map(Output::node).distinct().count() == 1;
            case Slice _, StridedSlice _, Pad _, Tile _, Broadcast _ ->
                node.output().shape().merge(node.inputs().getFirst().shape()) != null;
            default -> onlyReshapes(node);
        };
    }

    private boolean isConstant(Output value) {
        return origins.of(value) == Origins.Origin.CONSTANTS;
    }

    private static Set<Source> own(Node node) {
        List<Step> steps = switch (node.op()) {
            case Slice op when mayStartAtZero(op) -> List.of(Step.SLICE_FROM_ZERO);
            case Unsqueeze op
            when countsFromTheEnd(op) -> List.of(Step.RESHAPE, Step.UNSQUEEZE, Step.UNSQUEEZE_FROM_THE_END);
            case Unsqueeze _ -> List.of(Step.RESHAPE, Step.UNSQUEEZE);
            case ReshapingOp _ -> List.of(Step.RESHAPE);
            case ReduceOp op -> List.of(op.keepDims() ? Step.KEPT_REDUCTION : Step.REDUCTION);
            case Transpose _ -> List.of(Step.TRANSPOSE);
            case Tile _ -> List.of(Step.TILE);
            case Split _ -> List.of(Step.SPLIT);
            default -> List.of();
        };
        return steps.stream()
                .filter(_ -> node.outputs().getFirst().shape().hasRank())
                .map(step -> new Source(step, node.outputs().getFirst().shape().rank()))
                .collect(Collectors.toSet());
    }

    private static boolean mayAllBe(Output vector, long value) {
        long[] known = vector.longs();
        return known == null || Arrays.stream(known).allMatch(one -> one == value);
    }

    /// The last axis does not count: no axis can be reduced behind it.
    private static boolean countsFromTheEnd(Unsqueeze op) {
        long[] axes = op.axes().longs();
        return axes != null && Arrays.stream(axes).anyMatch(axis -> axis < -1);
    }
}
