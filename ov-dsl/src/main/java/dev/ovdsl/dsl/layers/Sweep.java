package dev.ovdsl.dsl.layers;

import com.google.common.primitives.Longs;
import dev.ovdsl.dsl.Initializer;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.sequence.SequenceOps;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// One layer of a [Recurrent] in one direction.
///
/// With open sizes the CPU ignores the sequence lengths of its recurrent ops. So the op always runs forward over all
/// steps, and the padding is dealt with around it.
///
/// @param first the states to start from, each `[batch, 1, hidden]`
record Sweep(Recurrent settings, Weights weights, int layer, boolean backward, Tensor x, List<Tensor> first) {
    // Where each of OpenVINO's gates stands among PyTorch's.
    private static final List<Integer> LSTM_GATES = List.of(1, 0, 2, 3);
    private static final List<Integer> GRU_GATES = List.of(1, 0, 2);

    /// Drives a gate to exactly 0 or 1, and fits f16.
    private static final double SATURATING = 1e4;

    record Result(Tensor sequence, List<Tensor> states) {}

    Result lstm() {
        int hidden = settings.hidden();
        Tensor input = inOrder(x);
        Tensor inputWeights = read("weight_ih", LSTM_GATES, Dense.features(x));
        if (settings.lengths() != null) {
            // One more feature, which is on at padding, opens the forget gate and shuts the input gate, so the cell
            // stays.
            double[] hold = new double[4 * hidden];
            Arrays.fill(hold, 0, hidden, SATURATING);
            Arrays.fill(hold, hidden, 2 * hidden, -SATURATING);
            input = Tensor.concat(List.of(input, real().not().cast(x.type())), -1);
            inputWeights = Tensor.concat(
                    List.of(inputWeights, Tensor.constant(hold, x.type()).reshape(1, -1, 1)), -1);
        }
        Tensor biases = bias("bias_ih", LSTM_GATES).add(bias("bias_hh", LSTM_GATES));
        var op = SequenceOps.lstmSequence(
                input,
                first.get(0),
                first.get(1),
                allSteps(),
                inputWeights,
                read("weight_hh", LSTM_GATES, hidden),
                biases,
                hidden);
        Tensor sequence = Tensor.of(op.sequence()).squeeze(1);
        return new Result(inOrder(sequence), List.of(lastHidden(sequence), Tensor.of(op.cellState())));
    }

    Result gru() {
        int hidden = settings.hidden();
        // The candidate's two biases stay apart, since the reset gate scales only the state's.
        List<Tensor> ofInput = bias("bias_ih", GRU_GATES).split(List.of(2 * hidden, hidden), 1);
        List<Tensor> ofState = bias("bias_hh", GRU_GATES).split(List.of(2 * hidden, hidden), 1);
        var op = SequenceOps.gruSequence(
                inOrder(x),
                first.get(0),
                allSteps(),
                read("weight_ih", GRU_GATES, Dense.features(x)),
                read("weight_hh", GRU_GATES, hidden),
                Tensor.concat(List.of(ofInput.get(0).add(ofState.get(0)), ofInput.get(1), ofState.get(1)), 1),
                hidden,
                options -> options.linearBeforeReset(true));
        Tensor sequence = Tensor.of(op.sequence()).squeeze(1);
        return new Result(inOrder(sequence), List.of(lastHidden(sequence)));
    }

    /// To or from the order of this sweep, with zeros at padding.
    private Tensor inOrder(Tensor sequence) {
        Tensor ordered = backward
                ? pick(sequence, lengths().sub(1).sub(Tensor.range(x.size(1))).maximum(0))
                : sequence;
        return settings.lengths() == null ? ordered : real().where(ordered, 0);
    }

    private Tensor lastHidden(Tensor sequence) {
        return pick(Tensor.concat(List.of(first.get(0), sequence), 1), lengths());
    }

    private static Tensor pick(Tensor sequence, Tensor steps) {
        return Tensor.of(IndexingOps.gather(sequence, steps, 1, options -> options.batchDims(1)));
    }

    /// `[batch, steps, 1]`.
    private Tensor real() {
        return Tensor.range(x.size(1)).less(lengths()).unsqueeze(-1);
    }

    /// `[batch, 1]`.
    private Tensor lengths() {
        Operand given = settings.lengths();
        return (given == null ? allSteps() : Tensor.of(given).minimum(allSteps())).unsqueeze(1);
    }

    private Tensor allSteps() {
        return x.size(1).broadcastTo(x.size(0));
    }

    private Tensor bias(String name, List<Integer> gates) {
        return settings.bias() ? read(name, gates) : Tensor.zeros(x.type(), 1, gates.size() * settings.hidden());
    }

    /// A weight with its gates in the op's order, and a first axis for its one direction.
    private Tensor read(String name, List<Integer> gates, long... columns) {
        int hidden = settings.hidden();
        int[] rows = gates.stream()
                .flatMapToInt(gate -> IntStream.range(gate * hidden, (gate + 1) * hidden))
                .toArray();
        Initializer asPyTorch = Initializer.uniform(-1 / Math.sqrt(hidden), 1 / Math.sqrt(hidden));
        return weights.get(
                        name + "_l" + layer + (backward ? "_reverse" : ""),
                        asPyTorch,
                        Longs.concat(new long[] {rows.length}, columns))
                .gather(rows, 0)
                .unsqueeze(0);
    }
}
