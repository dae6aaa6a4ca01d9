package dev.ovdsl.ops.opset.comparison;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.opset.Operands.holding;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.equal;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.greaterEqual;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.isInf;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.less;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ComparisonOpsTest {
    @Test
    void boundsAndNamesDecideComparisons() {
        assertThat(less(input(F32, "batch,1"), 0.5).tensorType()).hasToString("boolean[batch, 1]");
        assertThat(equal(holding("n"), holding("n")).longs()).containsExactly(1);
        assertThat(equal(holding("n"), -1).longs()).containsExactly(0);
        assertThat(greaterEqual(holding("n"), 1).longs()).isNull();
    }

    @Test
    void numbersThatTheCpuConfusesAreNotCompared() {
        assertThat(equal(16_777_217, 16_777_216).longs()).isNull();
        assertThat(less(1L << 40, 1L << 41).longs()).isNull();
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> less(input(F32, "2"), input(I32, "2")), "element types differ");
        refused(() -> isInf(input(I32, "2")), "floating-point");
    }
}
