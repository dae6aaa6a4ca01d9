package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.U8;
import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.Operands.holding;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.abs;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.cumSum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.divide;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.erfInv;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.floorMod;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.maximum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.minimum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.mod;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.power;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import org.junit.jupiter.api.Test;

class ArithmeticOpsTest {
    @Test
    void namesFlowThroughShapesAndValues() {
        assertThat(power(input(F16, "batch,1"), input(F16, "tokens")).tensorType())
                .hasToString("f16[batch, tokens]");
        Output batch = holding("batch");
        Output all = multiply(batch, holding("tokens"));
        assertThat(divide(all, batch).values()).hasToString("[tokens]");
        assertThat(mod(all, batch).longs()).containsExactly(0);
        assertThat(abs(maximum(batch, 0)).values()).hasToString("[batch]");
        assertThat(minimum(Long.MAX_VALUE, batch).values()).hasToString("[batch]");
        assertThat(divide(holding("n=5..7"), 3).values()).hasToString("[1..2]");
    }

    @Test
    void valuesAreUnknownWhereFoldingAndTheCpuDiffer() {
        assertThat(divide(7, 2).longs()).containsExactly(3);
        assertThat(divide(-7, 2).longs()).isNull();
        assertThat(divide(-7, 2, o -> o.pythonDivision(false)).longs()).containsExactly(-3);
        assertThat(mod(16_777_217, 2).longs()).isNull();
        assertThat(add(2_000_000_000L, 2_000_000_000L).longs()).isNull();
        assertThat(add(constant(200, U8), 100).longs()).isNull();
    }

    @Test
    void floatsMayBeDividedByZero() {
        assertThat(divide(input(F32, "3"), 0).tensorType()).hasToString("f32[3]");
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> divide(input(I32, "3"), 0), "integer division by zero");
        refused(() -> mod(input(I32, "500"), new int[500]), "integer division by zero");
        refused(() -> floorMod(input(I64, "3"), subtract(holding("n"), holding("n"))), "integer division by zero");
        refused(() -> cumSum(input(F32, "3"), o -> o.axis(1)), "axis 1 is out of range");
        refused(() -> erfInv(input(I32, "3")), "floating-point");
    }
}
