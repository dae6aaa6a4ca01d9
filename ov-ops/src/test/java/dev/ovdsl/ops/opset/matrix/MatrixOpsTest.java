package dev.ovdsl.ops.opset.matrix;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.matrix.MatrixOps.einsum;
import static dev.ovdsl.ops.opset.matrix.MatrixOps.groupedMatMul;
import static dev.ovdsl.ops.opset.matrix.MatrixOps.inverse;
import static dev.ovdsl.ops.opset.matrix.MatrixOps.scaledDotProductAttention;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MatrixOpsTest {
    @Test
    void attentionKeepsNames() {
        Output query = input(F16, "batch,4,tokens,8");
        Output cache = input(F16, "batch,4,past,8");
        Output mask = input(BOOLEAN, "batch,1,tokens,past");
        assertThat(scaledDotProductAttention(query, cache, cache, o -> o.attentionMask(mask))
                        .shape())
                .hasToString("[batch, 4, tokens, 8]");
    }

    @Test
    void aMaskLiteralIsBooleanOrHasTheTypeOfTheQuery() {
        Output x = input(F16, "1,2,8");
        assertThat(scaledDotProductAttention(x, x, x, o -> o.scale(0.5)).node().inputs())
                .hasSize(5)
                .allMatch(input -> input.type() == F16);
        Output masked = scaledDotProductAttention(x, x, x, o -> o.attentionMask(new boolean[2][2]));
        assertThat(masked.node().inputs().getLast().type()).isEqualTo(BOOLEAN);
    }

    @Test
    void einsumKeepsNames() {
        List<Output> inputs = List.of(input(F32, "batch,tokens,4"), input(F32, "4,out"));
        assertThat(einsum(inputs, "...i, io -> o...").shape()).hasToString("[out, batch, tokens]");
        assertThat(einsum(inputs, "bti,iO").shape()).hasToString("[out, batch, tokens]");
    }

    @Test
    void anImpliedTraceIsSpeltOutForOpenVino() {
        Output trace = einsum(List.of(input(F32, "3,3")), "ii");
        var attributes = new HashMap<String, String>();
        trace.node().op().adjustIr(attributes);
        assertThat(trace.shape()).isEqualTo(Shape.SCALAR);
        assertThat(attributes).containsEntry("equation", "ii->");
    }

    @Test
    void badEquationsAreExplained() {
        Map.of(
                        "ij->j->i",
                        "more than one arrow",
                        "i1->i",
                        "'1' in \"i1\" is no label",
                        "..j->j",
                        "the dots",
                        "ij->ii",
                        "'i' twice",
                        "ij->k",
                        "'k' is in no input",
                        "ij,j->i",
                        "for 2 inputs, not 1",
                        "ijk",
                        "names 3 axes",
                        "ii->i",
                        "unequal sizes")
                .forEach((equation, reason) -> refused(() -> einsum(List.of(input(F32, "2,3")), equation), reason));
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        Output query = input(F32, "1,8,5,4");
        Output grouped = input(F32, "1,2,5,4");
        refused(() -> scaledDotProductAttention(query, grouped, grouped), "repeat the keys and values");
        refused(() -> inverse(input(F32, "2,3")), "not square");
        refused(
                () -> groupedMatMul(input(F32, "6,4"), input(F32, "2,5,4"), o -> o.offsets(new int[] {2, 7})),
                "beyond the 6 rows");
    }
}
