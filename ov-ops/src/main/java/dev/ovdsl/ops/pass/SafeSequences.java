package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.maximum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.minimum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.less;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.generation.GenerationOps.range;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gather;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalNot;
import static dev.ovdsl.ops.opset.logic.LogicOps.select;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static dev.ovdsl.ops.opset.shape.ShapeOps.squeeze;
import static dev.ovdsl.ops.opset.shape.ShapeOps.unsqueeze;
import static java.util.Objects.requireNonNullElse;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.sequence.Direction;
import dev.ovdsl.ops.opset.sequence.LstmSequence;
import dev.ovdsl.ops.opset.shape.ShapeOf;
import dev.ovdsl.ops.opset.shape.Transpose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/// With open sizes the CPU ignores the sequence lengths of its recurrent ops. So each direction runs forward over all
/// steps, and the padding is dealt with around it.
public final class SafeSequences {
    /// Drives a gate to exactly 0 or 1, and fits f16.
    private static final double SATURATING = 1e4;

    private static final List<String> PLAIN_LSTM = List.of("sigmoid", "tanh", "tanh");

    private final Node node;
    private final Output x;
    private final boolean padded;
    private final Output allSteps;

    /// `[batch, 1]`.
    private final Output lengths;

    /// `[steps]`: 0, 1, 2, ...
    private final Output places;

    /// `[batch, steps, 1]`: false at padding.
    private final Output real;

    private SafeSequences(Node node) {
        this.node = node;
        x = node.inputs().getFirst();
        padded = !takesAllSteps(node);
        Output steps = gather(shapeOf(x), 1, 0);
        allSteps = broadcast(steps, SizePlaces.size(x, 0));
        lengths = unsqueeze(padded ? minimum(maximum(convert(lengthsOf(node), I64), 0), allSteps) : allSteps, 1);
        places = range(0L, steps, 1L, I64);
        real = unsqueeze(less(places, lengths), -1);
    }

    /// The results of a GRUSequence, an RNNSequence, or an LSTMSequence with the usual activations and no clip.
    public static List<Output> of(Node node) {
        var safe = new SafeSequences(node);
        Direction direction = (Direction) node.attributes().get("direction");
        List<List<Output>> ways = direction == Direction.BIDIRECTIONAL
                ? List.of(safe.sweep(half(node, 0), false), safe.sweep(half(node, 1), true))
                : List.of(safe.sweep(node.inputs(), direction == Direction.REVERSE));
        return node.outputs().stream()
                .map(old -> {
                    List<Output> parts =
                            ways.stream().map(way -> way.get(old.index())).toList();
                    return SizePlaces.like(parts.size() == 1 ? parts.getFirst() : concat(parts, 1), old);
                })
                .toList();
    }

    /// The CPU has no kernel for another LSTM, and the loop that it runs in its place heeds the lengths.
    static boolean losesLengths(Node node) {
        Shape x = node.inputs().getFirst().shape();
        boolean hasKernel = !(node.op() instanceof LstmSequence op)
                || (op.settings().clip() == 0 && op.activations().equals(PLAIN_LSTM));
        return x.hasRank() && !x.isStatic() && hasKernel && !takesAllSteps(node);
    }

    private static boolean takesAllSteps(Node node) {
        Output x = node.inputs().getFirst();
        Output source = Origins.beforeMoves(lengthsOf(node));
        List<Dim> values = source.values();
        if (values != null && values.stream().allMatch(x.shape().dim(1)::sameAs)) {
            return true;
        }
        // Exporters read the steps from `x`, or from what it is a transpose of.
        return source.node().op() instanceof Gather pick
                && pick.data().node().op() instanceof ShapeOf sizes
                && Arrays.equals(pick.indices().longs(), new long[] {stepAxisIn(sizes.data(), x)});
    }

    private static long stepAxisIn(Output tensor, Output x) {
        long[] order = x.node().op() instanceof Transpose turn && turn.data() == tensor
                ? turn.order().longs()
                : null;
        if (order != null && order.length == 3) {
            return order[1];
        }
        return tensor == x ? 1 : Long.MIN_VALUE;
    }

    /// The inputs are `x`, a state for each output after the first, the lengths, and then `w`, `r` and `b`.
    private static int lengthsPort(Node node) {
        return node.outputs().size();
    }

    private static Output lengthsOf(Node node) {
        return node.inputs().get(lengthsPort(node));
    }

    /// The inputs for one of two directions.
    private static List<Output> half(Node node, long way) {
        var inputs = new ArrayList<>(node.inputs());
        for (int port = 1; port < inputs.size(); port++) {
            if (port != lengthsPort(node)) {
                inputs.set(port, gather(inputs.get(port), new long[] {way}, port < lengthsPort(node) ? 1 : 0));
            }
        }
        return inputs;
    }

    private List<Output> sweep(List<Output> given, boolean backward) {
        var inputs = new ArrayList<>(given);
        inputs.set(0, inOrder(x, backward));
        if (padded && node.op() instanceof LstmSequence op) {
            holdCell(inputs, op.settings().hiddenSize());
        }
        Output first = inputs.getFirst();
        inputs.set(lengthsPort(node), broadcast(gather(shapeOf(first), 1, 0), SizePlaces.size(first, 0)));
        var results = new ArrayList<>(
                node.with(inputs, Map.of("direction", Direction.FORWARD)).outputs());
        Output sequence = squeeze(results.getFirst(), options -> options.axes(1));
        results.set(0, unsqueeze(inOrder(sequence, backward), 1));
        results.set(1, pick(concat(List.of(given.get(1), sequence), 1), lengths));
        return results;
    }

    /// One more feature, which is on at padding, opens the forget gate and shuts the input gate, so the cell stays.
    private void holdCell(List<Output> inputs, int hidden) {
        double[] hold = new double[4 * hidden];
        Arrays.fill(hold, 0, hidden, SATURATING);
        Arrays.fill(hold, hidden, 2 * hidden, -SATURATING);
        int w = lengthsPort(node) + 1;
        inputs.set(0, concat(List.of(inputs.getFirst(), convert(logicalNot(real), x.type())), -1));
        inputs.set(w, concat(List.of(inputs.get(w), reshape(constant(hold, x.type()), List.of(1, -1, 1))), -1));
    }

    /// To or from the order of a sweep, with zeros at padding.
    private Output inOrder(Output sequence, boolean backward) {
        Output ordered = backward ? pick(sequence, maximum(subtract(subtract(lengths, 1), places), 0)) : sequence;
        return padded ? select(real, ordered, 0) : ordered;
    }

    private static Output pick(Output sequence, Output steps) {
        Output picked = gather(sequence, steps, 1, options -> options.batchDims(1));
        return requireNonNullElse(SafeForms.of((Gather) picked.node().op()), picked);
    }
}
