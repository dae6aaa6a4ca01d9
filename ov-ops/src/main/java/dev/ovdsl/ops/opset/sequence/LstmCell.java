package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// One step of a long short-term memory cell. It gives the new hidden and cell states.
///
/// @param x `[batch, input size]`
/// @param initialHiddenState `[batch, hidden_size]`
/// @param initialCellState `[batch, hidden_size]`
/// @param w `[4 * hidden_size, input size]`, in the gate order forget, input, cell, output
/// @param r `[4 * hidden_size, hidden_size]`
/// @param b `[4 * hidden_size]`: the sum of the biases of `w` and `r`
/// @param activations for the gates, the candidate and the output: `sigmoid`, `tanh` or `relu`
@Op(
        name = "LSTMCell",
        opset = 4,
        outputs = {"hiddenState", "cellState"})
public record LstmCell(
        @In(value = FLOAT, rank = 2) Output x,
        @In(value = FLOAT, rank = 2) Output initialHiddenState,
        @In(value = FLOAT, rank = 2) Output initialCellState,
        @In(value = FLOAT, rank = 2) Output w,
        @In(value = FLOAT, rank = 2) Output r,
        @In(value = FLOAT, rank = 1) Output b,
        CellSettings settings,
        @Default("sigmoid,tanh,tanh") List<String> activations)
        implements Operation, Recurrence.Ports {
    @Override
    public List<TensorType> inferOutputs() {
        TensorType state = Recurrence.LSTM.step(this);
        return List.of(state, state);
    }
}
