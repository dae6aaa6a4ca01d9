package dev.ovdsl.ops.opset.reduction;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.opset.Operands.holding;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceMax;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceMean;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceMin;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceProd;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceSum;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.topK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import org.junit.jupiter.api.Test;

class ReductionOpsTest {
    @Test
    void namesFlowThroughShapesAndValues() {
        Output x = input(F32, "batch,tokens,8");
        assertThat(reduceMean(x, -1, o -> o.keepDims(true)).shape()).hasToString("[batch, tokens, 1]");
        assertThat(topK(x, holding("k")).indices().shape()).hasToString("[batch, tokens, k=..8]");
        assertThat(reduceProd(holding("batch", "tokens"), 0).values()).hasToString("[batch*tokens]");
    }

    @Test
    void valuesAreReducedAlongAnyAxis() {
        int[][] table = {{1, 2, 3}, {6, 5, 4}};
        assertThat(reduceSum(table, 0).longs()).containsExactly(7, 7, 7);
        assertThat(reduceMax(table, 1).longs()).containsExactly(3, 6);
        assertThat(reduceMin(table, new int[] {0, 1}).longs()).containsExactly(1);
        assertThat(reduceSum(new int[] {16_777_216, 1}, 0).longs()).isNull();
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        assertThat(reduceSum(input(I32, "2,0"), 1).shape()).hasToString("[2]");
        refused(() -> reduceMax(input(F32, "2,0"), 1), "axis 1 is empty");
        refused(() -> reduceMean(input(I32, "2,0"), 1), "axis 1 is empty");
        refused(() -> reduceSum(input(F32, "2,3"), 2), "axis 2 is out of range");
        refused(() -> topK(input(F32, "3"), 5), "only 3 elements");
        refused(() -> topK(input(F32, "0"), 1), "only 0 elements");
        refused(() -> topK(input(F32, "3"), -1), "k must be 0 or more");
    }
}
