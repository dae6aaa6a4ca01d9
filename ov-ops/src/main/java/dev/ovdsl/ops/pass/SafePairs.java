package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.pass.Neighbours.Step.KEPT_REDUCTION;
import static dev.ovdsl.ops.pass.Neighbours.Step.REDUCTION;
import static dev.ovdsl.ops.pass.Neighbours.Step.RESHAPE;
import static dev.ovdsl.ops.pass.Neighbours.Step.SLICE_FROM_ZERO;
import static dev.ovdsl.ops.pass.Neighbours.Step.SPLIT;
import static dev.ovdsl.ops.pass.Neighbours.Step.TILE;
import static dev.ovdsl.ops.pass.Neighbours.Step.TRANSPOSE;
import static dev.ovdsl.ops.pass.Neighbours.Step.UNSQUEEZE;
import static dev.ovdsl.ops.pass.Neighbours.Step.UNSQUEEZE_FROM_THE_END;
import static java.util.Objects.requireNonNullElse;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.AutoBroadcast;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.indexing.GatherElements;
import dev.ovdsl.ops.opset.matrix.MatMul;
import dev.ovdsl.ops.opset.reduction.ReduceOp;
import dev.ovdsl.ops.opset.shape.Broadcast;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.Reshape;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.opset.shape.Tile;
import dev.ovdsl.ops.opset.shape.Transpose;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Keeps apart the steps that OpenVINO's own passes would merge into something else.
final class SafePairs implements Rule {
    private final Origins origins;
    private final Neighbours neighbours;

    SafePairs(Origins origins) {
        this.origins = origins;
        neighbours = new Neighbours(origins);
    }

    @Override
    public @Nullable List<Output> apply(Node node) {
        if (node.inputs().isEmpty()
                || node.outputs().size() != 1
                || !node.output().shape().hasRank()
                || !node.inputs().stream().allMatch(input -> input.shape().hasRank())) {
            return null;
        }
        try (var _ = Scope.open("cpu")) {
            Node kept = isMerged(node) || Rotations.isMistaken(node)
                    ? node.withInput(0, Barriers.apart(node.inputs().getFirst()))
                    : node;
            Output safe = switch (kept.op()) {
                case Broadcast op -> requireNonNullElse(SafeReshapes.of(kept, op), kept.output());
                case Tile op -> SafeTiles.of(kept, op);
                case BinaryOp op
                when op.broadcasting().autoBroadcast() == AutoBroadcast.NUMPY ->
                    besideConstant(besideConstant(kept, 0), 1).output();
                default -> kept.output();
            };
            return safe.equals(node.output()) ? null : List.of(safe);
        }
    }

    /// `node` with a safe value at `port`, in case the other operand is a constant. Many passes drop or move a
    /// constant, and lose the axes that it adds, so the value gets them first.
    private Node besideConstant(Node node, int port) {
        Output data = node.inputs().get(port);
        if (origins.of(node.inputs().get(1 - port)) != Origins.Origin.CONSTANTS
                || origins.unmoved(data).constant() != null) {
            return node;
        }
        int[] added = IntStream.range(
                        0, node.output().shape().rank() - data.shape().rank())
                .toArray();
        Output safe = scalesAReduction(node, port) ? Barriers.apart(data) : data;
        return node.withInput(port, added.length == 0 ? safe : ShapeOps.unsqueeze(safe, added));
    }

    /// Whether `node` would be merged wrongly with the step before its first input.
    private boolean isMerged(Node node) {
        Output data = node.inputs().getFirst();
        Shape result = node.output().shape();
        boolean hasAxisOfOne = result.rank() > 1 && result.dims().stream().anyMatch(size -> size.is(1));
        if (data.type() == ElementType.STRING || data.shape().rank() == 0) {
            return false;
        }
        // A reshape back to the rank of a reduction's result is dropped, if it has a 1 where an axis was reduced.
        if (hasAxisOfOne && Neighbours.onlyReshapes(node) && neighbours.mayFollow(data, REDUCTION, result.rank())) {
            return true;
        }
        return switch (node.op()) {
            // The Slice is dropped, though positions may count from its end and the other sizes must match.
            case GatherElements _ -> neighbours.mayFollow(data, SLICE_FROM_ZERO);
            // The pass that picks the part of a Concat takes every node to have one output.
            case Gather op when joinsPartOfSeveral(op.data()) -> true;
            // It is dropped with an Unsqueeze, however many positions it has. An Unsqueeze may move behind a reduction.
            case Gather op ->
                repeatsAnEntry(op)
                        && Stream.of(UNSQUEEZE, REDUCTION, KEPT_REDUCTION)
                                .anyMatch(step -> neighbours.mayFollow(data, step));
            // An Unsqueeze moves behind the reduction with its negative axes, which then mean others.
            case ReduceOp _ when neighbours.mayFollow(data, UNSQUEEZE_FROM_THE_END) -> true;
            // New axes are added behind the reduction instead, at the places they would have if it dropped its axes.
            case ReduceOp op when op.keepDims() -> precedesAxisOfOne(op) && neighbours.mayFollow(data, RESHAPE);
            // A Transpose moves behind the reduction, and may become a reshape that is dropped.
            case ReduceOp _ -> hasAxisOfOne && neighbours.mayFollow(data, TRANSPOSE);
            // Repeated parts are taken for upsampling, whatever their sizes and the axes are.
            case Concat op ->
                result.rank() >= 4
                        && op.inputs().size() > 1
                        && op.inputs().get(1).equals(data)
                        && neighbours.mayFollow(data, SPLIT);
            case Tile _ -> SafeTiles.hasOneChannel(data, result.rank()) && neighbours.mayFollow(data, TILE);
            // The Transpose of a constant that is left unfolded is taken for that of the weights, and is not run.
            case MatMul _ ->
                origins.of(data) == Origins.Origin.CONSTANTS
                        && !origins.folds(data)
                        && neighbours.mayFollow(data, TRANSPOSE);
            case Transpose op -> shufflesUnknownGroups(op);
            default -> false;
        };
    }

    private static boolean joinsPartOfSeveral(Output vector) {
        return vector.shape().rank() == 1
                && Origins.beforeCasts(vector).node().op() instanceof Concat op
                && op.inputs().stream()
                        .anyMatch(part ->
                                Origins.beforeCasts(part).node().outputs().size() > 1);
    }

    private boolean repeatsAnEntry(Gather op) {
        long[] axis = op.axis().longs();
        return axis != null
                && op.data().shape().dim(axis[0]).is(1)
                && op.indices().shape().rank() > 0
                && origins.of(op.indices()) == Origins.Origin.CONSTANTS;
    }

    /// Whether a static input has a size of 1 behind a reduced axis, and not right behind it.
    private static boolean precedesAxisOfOne(ReduceOp op) {
        Shape shape = op.data().shape();
        long[] axes = op.axes().longs();
        return axes != null
                && shape.isStatic()
                && Arrays.stream(axes)
                        .anyMatch(reduced -> IntStream.range(shape.axis(reduced) + 2, shape.rank())
                                .anyMatch(axis -> shape.dim(axis).is(1)));
    }

    /// The search for shuffled channels fails if their number of groups is not static.
    private static boolean shufflesUnknownGroups(Transpose op) {
        Shape grouped = op.data().shape();
        return op.data().node().op() instanceof Reshape first
                && first.shape().longs() != null
                && grouped.rank() >= 4
                && !grouped.dim(1).isStatic()
                && first.data().shape().hasRank()
                && first.data().shape().rank() == 4
                && first.data().shape().slice(1, 4).isStatic();
    }

    /// The CPU fuses arithmetic with a constant vector into the reduction before it. For an input of rank 3, as it is
    /// after other passes have moved its axes, it then takes the vector along the wrong axis.
    private boolean scalesAReduction(Node node, int port) {
        Output data = node.inputs().get(port);
        Output other = node.inputs().get(1 - port);
        Dim length = other.shape().elements();
        return !length.is(1)
                && other.shape().dims().contains(length)
                && data.shape().dims().stream().anyMatch(length::canBe)
                && IntStream.rangeClosed(1, 3)
                        .anyMatch(rank -> neighbours.mayFollow(data, REDUCTION, rank)
                                || neighbours.mayFollow(data, KEPT_REDUCTION, rank));
    }
}
