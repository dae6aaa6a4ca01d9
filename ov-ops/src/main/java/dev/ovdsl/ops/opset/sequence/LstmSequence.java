package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// Runs a long short-term memory cell over sequences. It gives the hidden state of every step as
/// `[batch, directions, steps, hidden_size]`, and the last hidden and cell states.
///
/// @param x `[batch, steps, input size]`
/// @param initialHiddenState `[batch, directions, hidden_size]`
/// @param initialCellState `[batch, directions, hidden_size]`
/// @param sequenceLengths the steps of each sequence
/// @param w `[directions, 4 * hidden_size, input size]`, in the gate order forget, input, cell, output
/// @param r `[directions, 4 * hidden_size, hidden_size]`
/// @param b `[directions, 4 * hidden_size]`: the sum of the biases of `w` and `r`
/// @param activations for the gates, the candidate and the output: `sigmoid`, `tanh` or `relu`
@Op(
        name = "LSTMSequence",
        opset = 5,
        outputs = {"sequence", "hiddenState", "cellState"})
public record LstmSequence(
        @In(value = FLOAT, rank = 3) Output x,
        @In(value = FLOAT, rank = 3) Output initialHiddenState,
        @In(value = FLOAT, rank = 3) Output initialCellState,
        @In(value = NUMERIC, variable = "L", rank = 1) Output sequenceLengths,
        @In(value = FLOAT, rank = 3) Output w,
        @In(value = FLOAT, rank = 3) Output r,
        @In(value = FLOAT, rank = 2) Output b,
        CellSettings settings,
        @Default("sigmoid,tanh,tanh") List<String> activations,
        @Default("forward") Direction direction)
        implements Operation, Recurrence.Ports {
    @Override
    public List<TensorType> inferOutputs() {
        return Recurrence.LSTM.sequence(this, sequenceLengths, direction);
    }
}
