package dev.ovdsl.ops.opset.logic;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.opset.Operands.holding;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.equal;
import static dev.ovdsl.ops.opset.logic.LogicOps.bitwiseAnd;
import static dev.ovdsl.ops.opset.logic.LogicOps.bitwiseLeftShift;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalAnd;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalNot;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalXor;
import static dev.ovdsl.ops.opset.logic.LogicOps.select;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LogicOpsTest {
    @Test
    void selectTypesItsLiteralsByTheOtherChoice() {
        List<?> arguments = List.of(input(BOOLEAN, "batch,1"), 0, input(F16, "tokens"));
        assertThat(Opset.call("Select", arguments, Map.of()).getFirst().tensorType())
                .hasToString("f16[batch, tokens]");
    }

    @Test
    void valuesAreCarried() {
        Output sizes = holding(Dim.named("batch"), Dim.of(-1));
        assertThat(select(equal(sizes, -1), 1, sizes).values()).hasToString("[batch, 1]");
        assertThat(select(input(BOOLEAN, ""), 2, 5).values()).hasToString("[2..5]");
        assertThat(logicalNot(logicalAnd(input(BOOLEAN, ""), false)).longs()).containsExactly(1);
        assertThat(logicalXor(new boolean[] {true, false}, true).longs()).containsExactly(0, 1);
        assertThat(bitwiseAnd(6, 3).longs()).containsExactly(2);
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> select(input(I32, "2"), 1, 2), "condition must have boolean");
        refused(() -> select(input(BOOLEAN, "2"), new int[3], 2), "do not broadcast");
        refused(() -> bitwiseLeftShift(input(BOOLEAN, "2"), true), "integer type");
    }
}
