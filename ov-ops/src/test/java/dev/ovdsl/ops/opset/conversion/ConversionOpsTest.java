package dev.ovdsl.ops.opset.conversion;

import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I16;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.I8;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.ElementType.U8;
import static dev.ovdsl.ops.opset.Operands.holding;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convertLike;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convertPromoteTypes;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.fakeConvert;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.fakeQuantize;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ConversionOpsTest {
    @Test
    void castsKeepTheValuesThatFit() {
        assertThat(convertLike(holding("batch"), input(I32, "7")).values()).hasToString("[batch]");
        assertThat(convert(new int[] {0, 5}, BOOLEAN).longs()).containsExactly(0, 1);
        assertThat(convert(-2.75, I32).longs()).containsExactly(-2);
        assertThat(convert(300, U8).longs()).isNull();
    }

    @Test
    void promotionFollowsOpenVino() {
        assertThat(convertPromoteTypes(input(U8, "n"), input(F16, "")).a().tensorType())
                .hasToString("f16[n]");
        assertThat(convertPromoteTypes(input(U8, "n"), input(I8, ""), o -> o.promoteUnsafe(true))
                        .b()
                        .type())
                .isEqualTo(I16);
        assertThat(convertPromoteTypes(input(I64, "n"), input(U8, ""), o -> o.pytorchScalarPromotion(true))
                        .b()
                        .type())
                .isEqualTo(I64);
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> convert(input(STRING, "2"), F32), "no cast from string");
        refused(() -> convertPromoteTypes(input(F16, "2"), input(BF16, "2")), "promoteUnsafe = true");
        refused(() -> fakeConvert(input(F32, "3"), input(F32, "2,3")), "larger than data");
        refused(() -> fakeQuantize(input(F32, "3"), 0, 1, 0, 1, 1), "at least 2");
    }
}
