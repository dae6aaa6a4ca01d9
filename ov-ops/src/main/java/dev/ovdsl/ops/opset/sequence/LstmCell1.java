package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The first form of [LstmCell], with peepholes and a choice of the gates' order.
///
/// @param p `[3 * hidden_size]`: the peephole weights
/// @param inputForget whether the forget gate is one minus the input gate
@Op(name = "LSTMCell", opset = 1, legacy = true)
public record LstmCell1(
        @In(value = FLOAT, rank = 2) Output x,
        @In(value = FLOAT, rank = 2) Output initialHiddenState,
        @In(value = FLOAT, rank = 2) Output initialCellState,
        @In(value = FLOAT, rank = 2) Output w,
        @In(value = FLOAT, rank = 2) Output r,
        @In(value = FLOAT, rank = 1) @Nullable Output b,
        @In(value = FLOAT, rank = 1) @Nullable Output p,
        CellSettings settings,
        @Default("sigmoid,tanh,tanh") List<String> activations,
        @Default("false") boolean inputForget,
        @Default("ifco") GateOrder weightsFormat)
        implements Operation, Recurrence.Ports {
    /// The order of the forget, input, cell and output gates in the weights.
    public enum GateOrder {
        FICO,
        ICOF,
        IFCO,
        IFOC,
        IOFC
    }

    @Override
    public List<TensorType> inferOutputs() {
        TensorType state = Recurrence.LSTM.step(this);
        new AxisSizes().let("3 * hidden_size", 3L * settings.hiddenSize()).match("p", p, "3 * hidden_size");
        return List.of(state, state);
    }
}
