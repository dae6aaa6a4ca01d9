package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// One step of a plain recurrent cell. It gives the new hidden state.
///
/// @param x `[batch, input size]`
/// @param initialHiddenState `[batch, hidden_size]`
/// @param w `[hidden_size, input size]`
/// @param r `[hidden_size, hidden_size]`
/// @param b `[hidden_size]`: the sum of the biases of `w` and `r`
/// @param activations `sigmoid`, `tanh` or `relu`
@Op(name = "RNNCell", opset = 1)
public record RnnCell(
        @In(value = FLOAT, rank = 2) Output x,
        @In(value = FLOAT, rank = 2) Output initialHiddenState,
        @In(value = FLOAT, rank = 2) Output w,
        @In(value = FLOAT, rank = 2) Output r,
        @In(value = FLOAT, rank = 1) Output b,
        CellSettings settings,
        @Default("tanh") List<String> activations)
        implements SingleOutputOp, Recurrence.Ports {
    @Override
    public TensorType infer() {
        return Recurrence.RNN.step(this);
    }
}
