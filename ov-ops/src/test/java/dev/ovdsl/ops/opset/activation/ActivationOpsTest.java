package dev.ovdsl.ops.opset.activation;

import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.activation.ActivationOps.clamp;
import static dev.ovdsl.ops.opset.activation.ActivationOps.hardSigmoid;
import static dev.ovdsl.ops.opset.activation.ActivationOps.logSoftmax;
import static dev.ovdsl.ops.opset.activation.ActivationOps.pRelu;
import static dev.ovdsl.ops.opset.activation.ActivationOps.selu;
import static dev.ovdsl.ops.opset.activation.ActivationOps.swish;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import org.junit.jupiter.api.Test;

class ActivationOpsTest {
    @Test
    void literalsTakeTheTypeOfTheData() {
        Output x = input(F16, "batch,3,4");
        assertThat(hardSigmoid(x, 0.2, 0.5).node().inputs()).allMatch(input -> input.type() == F16);
        assertThat(swish(x, o -> o.beta(2)).tensorType()).hasToString("f16[batch, 3, 4]");
        assertThat(pRelu(x, new double[] {1, 2, 3}).tensorType()).hasToString("f16[batch, 3, 4]");
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        Output x = input(F32, "2,3,4");
        refused(() -> clamp(x, 2, 1), "must not be above max");
        refused(() -> logSoftmax(x, o -> o.axis(3)), "axis 3 is out of range");
        refused(() -> pRelu(x, new float[5]), "slope neither");
        refused(() -> selu(x, new float[2], 1), "alpha must hold one number");
    }
}
