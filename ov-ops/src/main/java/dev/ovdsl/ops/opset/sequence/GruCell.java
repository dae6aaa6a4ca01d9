package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// One step of a gated recurrent cell. It gives the new hidden state.
///
/// @param x `[batch, input size]`
/// @param initialHiddenState `[batch, hidden_size]`
/// @param w `[3 * hidden_size, input size]`, in the gate order update, reset, hidden
/// @param r `[3 * hidden_size, hidden_size]`
/// @param b `[3 * hidden_size]`: the sum of the biases of `w` and `r`
/// @param activations for the gates and the candidate: `sigmoid`, `tanh` or `relu`
/// @param linearBeforeReset whether the reset gate applies after `r`, as in PyTorch; `b` then has a fourth block, the
///     hidden gate's bias of `r`
@Op(name = "GRUCell", opset = 3)
public record GruCell(
        @In(value = FLOAT, rank = 2) Output x,
        @In(value = FLOAT, rank = 2) Output initialHiddenState,
        @In(value = FLOAT, rank = 2) Output w,
        @In(value = FLOAT, rank = 2) Output r,
        @In(value = FLOAT, rank = 1) Output b,
        CellSettings settings,
        @Default("sigmoid,tanh") List<String> activations,
        @Default("false") boolean linearBeforeReset)
        implements SingleOutputOp, Recurrence.Ports {
    @Override
    public TensorType infer() {
        return Recurrence.gru(linearBeforeReset).step(this);
    }
}
