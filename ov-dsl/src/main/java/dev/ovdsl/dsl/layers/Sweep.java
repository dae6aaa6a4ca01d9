package dev.ovdsl.dsl.layers;

import com.google.common.primitives.Longs;
import dev.ovdsl.dsl.Initializer;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.opset.sequence.Direction;
import dev.ovdsl.ops.opset.sequence.SequenceOps;
import dev.ovdsl.ops.pass.SafeSequences;
import java.util.List;
import java.util.stream.IntStream;

/// One layer of a [Recurrent] in one direction.
///
/// @param first the states to start from, each `[batch, 1, hidden]`
record Sweep(Recurrent settings, Weights weights, int layer, boolean backward, Tensor x, List<Tensor> first) {
    // Where each of OpenVINO's gates stands among PyTorch's.
    private static final List<Integer> LSTM_GATES = List.of(1, 0, 2, 3);
    private static final List<Integer> GRU_GATES = List.of(1, 0, 2);

    record Result(Tensor sequence, List<Tensor> states) {}

    Result lstm() {
        int hidden = settings.hidden();
        var op = SequenceOps.lstmSequence(
                x,
                first.get(0),
                first.get(1),
                lengths(),
                read("weight_ih", LSTM_GATES, Dense.features(x)),
                read("weight_hh", LSTM_GATES, hidden),
                bias("bias_ih", LSTM_GATES).add(bias("bias_hh", LSTM_GATES)),
                hidden,
                options -> options.direction(direction()));
        return results(op.sequence().node());
    }

    Result gru() {
        int hidden = settings.hidden();
        // The candidate's two biases stay apart, since the reset gate scales only the state's.
        List<Tensor> ofInput = bias("bias_ih", GRU_GATES).split(List.of(2 * hidden, hidden), 1);
        List<Tensor> ofState = bias("bias_hh", GRU_GATES).split(List.of(2 * hidden, hidden), 1);
        var op = SequenceOps.gruSequence(
                x,
                first.get(0),
                lengths(),
                read("weight_ih", GRU_GATES, Dense.features(x)),
                read("weight_hh", GRU_GATES, hidden),
                Tensor.concat(List.of(ofInput.get(0).add(ofState.get(0)), ofInput.get(1), ofState.get(1)), 1),
                hidden,
                options -> options.linearBeforeReset(true).direction(direction()));
        return results(op.sequence().node());
    }

    private static Result results(Node bare) {
        List<Tensor> all = SafeSequences.of(bare).stream().map(Tensor::of).toList();
        return new Result(all.getFirst().squeeze(1), all.subList(1, all.size()));
    }

    private Direction direction() {
        return backward ? Direction.REVERSE : Direction.FORWARD;
    }

    private Tensor lengths() {
        Operand given = settings.lengths();
        return given == null
                ? x.size(1).broadcastTo(x.size(0))
                : Tensor.of(given).minimum(x.size(1));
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
