package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.maximum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.notEqual;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gather;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gatherElements;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalAnd;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceMin;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static dev.ovdsl.ops.opset.shape.ShapeOps.squeeze;
import static dev.ovdsl.ops.opset.shape.ShapeOps.unsqueeze;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.arithmetic.Add;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.indexing.GatherElements;
import dev.ovdsl.ops.opset.indexing.GatherNd;
import dev.ovdsl.ops.opset.indexing.GatherNd5;
import dev.ovdsl.ops.opset.indexing.ScatterElementsUpdate;
import dev.ovdsl.ops.opset.indexing.ScatterUpdate;
import dev.ovdsl.ops.opset.reduction.TopK;
import dev.ovdsl.ops.opset.sparse.EmbeddingBagOffsets;
import dev.ovdsl.ops.opset.sparse.EmbeddingBagOffsetsSum;
import dev.ovdsl.ops.opset.sparse.SegmentMax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Checks the run-time positions with which the CPU would read or write outside a tensor.
///
/// GatherElements does check its positions. So one picks a zero, or fails the call, and the op waits for that zero.
public final class SafePositions {
    /// The most elements of an integer vector that Gather and ScatterUpdate index without a check.
    private static final int UNCHECKED_VECTOR = 64;

    private final Node node;

    /// Values none of whose elements is negative if the op is safe to run.
    private final List<Output> margins = new ArrayList<>();

    private SafePositions(Node node) {
        this.node = node;
    }

    /// The node, or one like it that fails the call at a position out of range.
    public static Node of(Node node) {
        return switch (node.op()) {
            case Gather op when op.data().type() == STRING -> new SafePositions(node).strings(op);
            case GatherNd op -> new SafePositions(node).tuples(op.data(), op.indices(), op.batchDims());
            case GatherNd5 op -> new SafePositions(node).tuples(op.data(), op.indices(), op.batchDims());
            case ScatterElementsUpdate op -> new SafePositions(node).elements(op);
            case ScatterUpdate op
            when isShortVector(op.data()) ->
                new SafePositions(node).asMany(op.indices(), op.updates()).upTo(1, op.data(), 1);
            case EmbeddingBagOffsets op -> new SafePositions(node).upTo(2, op.indices(), 0);
            case EmbeddingBagOffsetsSum op -> new SafePositions(node).upTo(2, op.indices(), 0);
            case SegmentMax op ->
                new SafePositions(node).notNegative(op.segmentIds()).checked(1);
            case TopK op -> new SafePositions(node).count(op);
            default -> node;
        };
    }

    /// The value of a Gather, with zeros at a position out of range. The CPU gives them for a matrix of one row.
    static Output gathered(Node node) {
        var op = (Gather) node.op();
        if (!isShortVector(op.data())
                || !op.indices().shape().hasRank()
                || op.indices().shape().rank() > 1
                || op.batchDims() != 0
                || fit(op.indices(), op.data().shape().dim(0))) {
            return node.output();
        }
        Output row = node.withInputs(List.of(unsqueeze(op.data(), 0), op.indices(), constant(1)))
                .output();
        return squeeze(row, options -> options.axes(0));
    }

    /// Whether the positions are known to fit an axis, unless that is empty: then the CPU reads nothing.
    private static boolean fit(Output positions, Dim size) {
        long least = Math.max(size.min(), 1);
        long[] known = positions.longs();
        if (known != null) {
            return Arrays.stream(known).allMatch(one -> one >= -least && one < least);
        }
        List<Dim> values = positions.values();
        return values != null && values.stream().allMatch(one -> one.min() >= -least && one.max() < least);
    }

    private static boolean isShortVector(Output data) {
        return data.type().isInteger()
                && data.type().bits() > Byte.SIZE
                && isVector(data)
                && data.shape().dim(0).min() <= UNCHECKED_VECTOR;
    }

    private Node tuples(Output data, Output indices, int batch) {
        if (!node.output().shape().hasRank()) {
            return node;
        }
        int[] axes = IntStream.range(
                        batch, batch + (int) indices.shape().dim(-1).value())
                .toArray();
        // Inference has checked known positions against static sizes.
        boolean settled = indices.longs() != null
                && IntStream.of(axes).allMatch(axis -> data.shape().dim(axis).isStatic());
        if (!settled && axes.length > 0) {
            within(indices, gather(shapeOf(data), axes, 0));
        }
        return checked(1);
    }

    private Node strings(Gather op) {
        long[] axis = op.axis().longs();
        if (axis != null && !fit(op.indices(), op.data().shape().dim(axis[0]))) {
            within(op.indices(), gather(shapeOf(op.data()), axis[0], 0));
        }
        return checked(1);
    }

    private void within(Output positions, Output sizes) {
        margins.add(add(wide(positions), sizes));
        margins.add(subtract(subtract(sizes, 1), wide(positions)));
    }

    /// The CPU checks only that no index is past the end of the axis.
    private Node elements(ScatterElementsUpdate op) {
        Shape data = op.data().shape();
        Shape places = op.indices().shape();
        if (!data.hasRank() || !places.hasRank()) {
            return node;
        }
        if (mayBeNegative(op.indices())) {
            Output size = gathered(gather(shapeOf(op.data()), op.axis(), 0).node());
            margins.add(add(wide(op.indices()), size));
        }
        long[] along = op.axis().longs();
        for (int axis = 0; axis < data.rank(); axis++) {
            boolean fits = places.dim(axis).max() <= data.dim(axis).min()
                    || places.dim(axis).sameAs(data.dim(axis));
            if (!fits && (along == null || data.axis(along[0]) != axis)) {
                Output room = subtract(SizePlaces.size(op.data(), axis), SizePlaces.size(op.indices(), axis));
                Output other =
                        logicalAnd(notEqual(wide(op.axis()), axis), notEqual(wide(op.axis()), axis - data.rank()));
                margins.add(along == null ? multiply(room, convert(other, I64)) : room);
            }
        }
        return checked(1);
    }

    /// Positions from 0 to `spare` less than the length of `vector`.
    private Node upTo(int port, Output vector, int spare) {
        Output positions = node.inputs().get(port);
        if (!vector.shape().hasRank()) {
            return node;
        }
        long last = vector.shape().dim(0).min() - spare;
        long[] known = positions.longs();
        if (known == null || Arrays.stream(known).anyMatch(one -> one > last)) {
            margins.add(subtract(subtract(SizePlaces.size(vector, 0), spare), wide(positions)));
        }
        return notNegative(positions).checked(port);
    }

    /// The CPU reads a position for each update, however many there are.
    private SafePositions asMany(Output positions, Output updates) {
        if (isVector(positions) && isVector(updates) && !positions.shape().sameAs(updates.shape())) {
            margins.add(subtract(shapeOf(positions), shapeOf(updates)));
            margins.add(subtract(shapeOf(updates), shapeOf(positions)));
        }
        return this;
    }

    private static boolean isVector(Output value) {
        return value.shape().hasRank() && value.shape().rank() == 1;
    }

    private Node count(TopK op) {
        margins.add(subtract(SizePlaces.size(op.data(), op.axis()), wide(op.k())));
        return notNegative(op.k()).checked(1);
    }

    private SafePositions notNegative(Output positions) {
        if (mayBeNegative(positions)) {
            margins.add(wide(positions));
        }
        return this;
    }

    /// The node, with the input at `port` made to wait for the check.
    private Node checked(int port) {
        Output positions = node.inputs().get(port);
        if (margins.isEmpty() || positions.shape().isEmpty() || isChecked(positions)) {
            return node;
        }
        var all = new ArrayList<Object>(List.of(new long[] {0}));
        margins.forEach(margin -> all.add(reshape(margin, List.of(-1L))));
        Output worst = reduceMin(concat(all, 0), 0, options -> options.keepDims(true));
        String type = node.type().name();
        String culprit = node.name() == null ? node.scope().qualify(type) : type + " " + node.name();
        // Among one element, -1 is the only negative position. Far below it the sum would wrap.
        Output zero = gatherElements(new long[] {0}, subtract(maximum(worst, -1), 1))
                .node()
                .labelled("a position out of range in " + culprit)
                .output();
        return node.withInput(port, add(positions, convert(squeeze(zero), positions.type())));
    }

    private static boolean isChecked(Output positions) {
        return positions.node().op() instanceof Add sum
                && Origins.beforeCasts(sum.b()).node().op() instanceof GatherElements pick
                && Arrays.equals(pick.data().longs(), new long[] {0});
    }

    private static boolean mayBeNegative(Output positions) {
        Output source = Origins.beforeMoves(positions);
        long[] known = source.type() == positions.type() ? source.longs() : null;
        if (known != null) {
            return Arrays.stream(known).anyMatch(one -> one < 0);
        }
        // The device holds wide unsigned numbers as i32.
        return positions.type().isSigned() || positions.type().bits() >= Integer.SIZE;
    }

    private static Output wide(Output positions) {
        return positions.type() == I64 ? positions : convert(positions, I64);
    }
}
