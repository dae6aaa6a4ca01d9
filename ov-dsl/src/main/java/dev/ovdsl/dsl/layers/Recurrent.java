package dev.ovdsl.dsl.layers;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// An LSTM or a GRU over `[batch, steps, features]`, from PyTorch's weights: `weight_ih_l0`, `weight_hh_l0`,
/// `bias_ih_l0` and `bias_hh_l0` for each layer, and the same with `_reverse` for the way back.
///
///     Tensor y = Recurrent.of(128).layers(2).bothWays().lstm(x, weights).sequence();
///
/// @param hidden the size of the state
/// @param lengths `[batch]`: the real steps of each sequence, or null if all are real
public record Recurrent(
        int hidden,
        int layers,
        boolean bidirectional,
        boolean bias,
        @Nullable Operand lengths) {
    /// What an LSTM gives: the last layer's `[batch, steps, directions * hidden]`, and the final states, each
    /// `[layers * directions, batch, hidden]`.
    public record Lstm(Tensor sequence, Tensor hidden, Tensor cell) {}

    /// What a GRU gives; see [Lstm].
    public record Gru(Tensor sequence, Tensor hidden) {}

    /// Checks the sizes.
    public Recurrent {
        Problem.require(
                hidden > 0 && layers > 0,
                "A recurrent layer needs positive sizes, not %d features in %d layers",
                hidden,
                layers);
    }

    /// One layer, forward, with biases.
    public static Recurrent of(int hidden) {
        return new Recurrent(hidden, 1, false, true, null);
    }

    /// With this many layers.
    public Recurrent layers(int count) {
        return new Recurrent(hidden, count, bidirectional, bias, lengths);
    }

    /// Forward and backward.
    public Recurrent bothWays() {
        return new Recurrent(hidden, layers, true, bias, lengths);
    }

    /// Without biases.
    public Recurrent noBias() {
        return new Recurrent(hidden, layers, bidirectional, false, lengths);
    }

    /// For sequences that are padded at the end. The padding gives zeros and leaves the states alone.
    public Recurrent lengths(Operand steps) {
        return new Recurrent(hidden, layers, bidirectional, bias, steps);
    }

    /// An LSTM that starts from zeros.
    public Lstm lstm(Operand x, Weights weights) {
        return lstm(x, weights, zeros(x), zeros(x));
    }

    /// An LSTM that starts from the given states.
    public Lstm lstm(Operand x, Weights weights, Operand firstHidden, Operand firstCell) {
        Sweep.Result all = stack(x, weights, List.of(firstHidden, firstCell), Sweep::lstm);
        return new Lstm(all.sequence(), all.states().get(0), all.states().get(1));
    }

    /// A GRU that starts from zeros.
    public Gru gru(Operand x, Weights weights) {
        return gru(x, weights, zeros(x));
    }

    /// A GRU that starts from the given state.
    public Gru gru(Operand x, Weights weights, Operand firstHidden) {
        Sweep.Result all = stack(x, weights, List.of(firstHidden), Sweep::gru);
        return new Gru(all.sequence(), all.states().getFirst());
    }

    private Sweep.Result stack(Operand x, Weights weights, List<Operand> first, Function<Sweep, Sweep.Result> cell) {
        Tensor sequence = checked(x);
        var done = new ArrayList<Sweep.Result>();
        for (int layer = 0; layer < layers; layer++) {
            var ways = new ArrayList<Tensor>();
            for (int way = 0; way < directions(); way++) {
                List<Tensor> states =
                        first.stream().map(all -> state(all, done.size(), x)).toList();
                done.add(cell.apply(new Sweep(this, weights, layer, way == 1, sequence, states)));
                ways.add(done.getLast().sequence());
            }
            sequence = Tensor.concat(ways, -1);
        }
        List<Tensor> last = IntStream.range(0, first.size())
                .mapToObj(kind -> Tensor.concat(
                                done.stream()
                                        .map(sweep -> sweep.states().get(kind))
                                        .toList(),
                                1)
                        .swapAxes(0, 1))
                .toList();
        return new Sweep.Result(sequence, last);
    }

    private Tensor zeros(Operand x) {
        return Tensor.zeros(x.type(), layers * directions(), checked(x).size(0), hidden);
    }

    /// One sweep's state as `[batch, 1, hidden]`.
    private Tensor state(Operand all, int sweep, Operand x) {
        Shape expected = Shape.of(layers * directions(), -1, hidden);
        Problem.require(expected.merge(all.shape()) != null, "A first state must be %s, not %s", expected, all.shape());
        return Tensor.of(all)
                .gather(sweep, 0)
                .unsqueeze(1)
                .broadcastTo(Tensor.of(x).size(0), 1, hidden);
    }

    private static Tensor checked(Operand x) {
        Problem.require(x.shape().rank() == 3, "A recurrent layer takes [batch, steps, features], not %s", x.shape());
        return Tensor.of(x);
    }

    private int directions() {
        return bidirectional ? 2 : 1;
    }
}
