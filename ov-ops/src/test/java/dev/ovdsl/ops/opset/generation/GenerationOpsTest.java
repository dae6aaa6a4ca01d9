package dev.ovdsl.ops.opset.generation;

import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.Operands.holding;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.generation.GenerationOps.eye;
import static dev.ovdsl.ops.opset.generation.GenerationOps.multinomial;
import static dev.ovdsl.ops.opset.generation.GenerationOps.oneHot;
import static dev.ovdsl.ops.opset.generation.GenerationOps.randomUniform;
import static dev.ovdsl.ops.opset.generation.GenerationOps.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import org.junit.jupiter.api.Test;

class GenerationOpsTest {
    @Test
    void rangeHasTheNameOfItsLength() {
        Output tokens = holding("tokens");
        assertThat(range(0, tokens, 1, I64).shape()).hasToString("[tokens]");
        assertThat(range(tokens, 0, -1, I32).shape()).hasToString("[tokens]");
        assertThat(range(0.0, convert(tokens, F32), 1.0, F32).shape()).hasToString("[tokens]");
        assertThat(range(1, holding("3..9"), 2, I64).shape()).hasToString("[1..4]");
    }

    @Test
    void rangeIsExactFromConstants() {
        assertThat(range(7, -1, -3, I64).longs()).containsExactly(7, 4, 1);
        assertThat(range(0, 1, 0.375, F32).shape()).hasToString("[3]");
        assertThat(range(-1.5, 3.5, 1.5, I32).longs()).containsExactly(-1, 0, 1, 2);
        assertThat(range(0, convert(constant(2.5, F16), F32), 1, F32).shape()).hasToString("[3]");
    }

    @Test
    void sizesKeepTheirNames() {
        Output n = holding("n");
        assertThat(eye(n, n, o -> o.batchShape(holding("batch", "2"))).tensorType())
                .hasToString("f32[batch, 2, n, n]");
        assertThat(oneHot(input(I32, "batch"), n, 1.0, 0).tensorType()).hasToString("f32[batch, n]");
        Output noise = randomUniform(holding("batch", "3"), 0.0, 1.0, F32);
        assertThat(noise.shape()).hasToString("[batch, 3]");
        assertThat(noise.node().op().isPure()).isFalse();
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> range(0, 5, 0, I32), "step cannot be zero");
        refused(() -> range(0, 5, 0.5, I32), "step cannot be zero");
        refused(() -> range(0, Float.POSITIVE_INFINITY, 1, F32), "has no end");
        refused(() -> eye(-1, 2), "num_rows must be 0 or more");
        refused(() -> multinomial(input(F32, "1,3"), 4), "withReplacement = true");
        refused(() -> randomUniform(new int[] {2}, 1.0, 1.0, F32), "min must be below max");
    }
}
