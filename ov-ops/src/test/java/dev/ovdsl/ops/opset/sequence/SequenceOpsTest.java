package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.sequence.SequenceOps.ctcGreedyDecoderSeqLen;
import static dev.ovdsl.ops.opset.sequence.SequenceOps.ctcLoss;
import static dev.ovdsl.ops.opset.sequence.SequenceOps.gruCell;
import static dev.ovdsl.ops.opset.sequence.SequenceOps.lstmSequence;
import static dev.ovdsl.ops.opset.sequence.SequenceOps.rnnCell;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import org.junit.jupiter.api.Test;

class SequenceOpsTest {

    private final Output x = input(F32, "batch,3");
    private final Output state = input(F32, "?,5");

    @Test
    void namedSizesFlowThrough() {
        Output states = input(F32, "?,2,5");
        var lstm = lstmSequence(
                input(F32, "batch,tokens=1..64,3"),
                states,
                states,
                input(I32, "?"),
                input(F32, "2,20,3"),
                input(F32, "2,20,5"),
                input(F32, "2,20"),
                5,
                o -> o.direction(Direction.BIDIRECTIONAL));
        assertThat(lstm.sequence().shape()).hasToString("[batch, 2, tokens=1..64, 5]");
        assertThat(lstm.cellState().shape()).hasToString("[batch, 2, 5]");
        assertThat(ctcGreedyDecoderSeqLen(input(F32, "batch,frames,29"), input(I32, "..."))
                        .classes()
                        .tensorType())
                .hasToString("i32[batch, frames]");
    }

    @Test
    void aLinearResetNeedsAFourthBias() {
        Output w = input(F32, "15,3");
        Output r = input(F32, "15,5");
        assertThat(gruCell(x, state, w, r, input(F32, "20"), 5, o -> o.linearBeforeReset(true))
                        .shape())
                .hasToString("[batch, 5]");
        refused(() -> gruCell(x, state, w, r, input(F32, "20"), 5), "b must be [3 * hidden_size]");
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        Output r = input(F32, "5,5");
        Output b = input(F32, "5");
        refused(() -> rnnCell(x, state, r, r, b, 5), "w must be [hidden_size, input size] with input size = 3");
        refused(() -> rnnCell(x, state, input(F32, "5,3"), r, b, 5, o -> o.activations("gelu")), "not \"gelu\"");
        refused(() -> rnnCell(x, state, input(F32, "5,3"), r, b, 0), "hidden_size must be positive");
        Output logits = input(F32, "1,8,4");
        int[] eight = {8};
        refused(() -> ctcGreedyDecoderSeqLen(logits, new int[] {9}), "sequence_length holds 9");
        refused(() -> ctcLoss(logits, eight, input(I32, "1,8"), eight, o -> o.blankIndex(4)), "blank_index holds 4");
    }
}
