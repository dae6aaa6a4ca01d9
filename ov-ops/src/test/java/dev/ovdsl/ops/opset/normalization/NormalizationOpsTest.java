package dev.ovdsl.ops.opset.normalization;

import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.normalization.NormalizationOps.batchNormInference;
import static dev.ovdsl.ops.opset.normalization.NormalizationOps.grn;
import static dev.ovdsl.ops.opset.normalization.NormalizationOps.groupNormalization;
import static dev.ovdsl.ops.opset.normalization.NormalizationOps.mvn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import org.junit.jupiter.api.Test;

class NormalizationOpsTest {
    @Test
    void namesFlowAndChannelsAreLearnt() {
        float[] ones = {1, 1, 1, 1};
        assertThat(batchNormInference(input(F16, "batch,?,width"), ones, ones, ones, ones)
                        .tensorType())
                .hasToString("f16[batch, 4, width]");
        assertThat(mvn(input(F32, "batch,tokens,8"), new int[] {-1}, 1e-5).shape())
                .hasToString("[batch, tokens, 8]");
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        Output x = input(F32, "2,4,3");
        refused(() -> groupNormalization(x, new float[4], new float[4], 3), "do not split into 3 groups");
        refused(() -> groupNormalization(x, new float[3], new float[4], 2), "4 channels, but a vector has 3");
        refused(() -> mvn(x, new int[] {3}, 1e-5), "axis 3 is out of range");
        refused(() -> grn(input(F32, "4"), 1), "rank 2 or 3 or 4");
    }
}
