package dev.ovdsl.ops.opset.string;

import static dev.ovdsl.ops.ElementType.I8;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.ElementType.U8;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.string.StringOps.stringTensorPack;
import static dev.ovdsl.ops.opset.string.StringOps.stringTensorUnpack;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StringOpsTest {
    @Test
    void unpackingAndPackingKeepTheShape() {
        var parts = stringTensorUnpack(input(STRING, "batch"));
        assertThat(stringTensorPack(parts.begins(), parts.ends(), parts.symbols())
                        .tensorType())
                .hasToString("string[batch]");
        assertThat(stringTensorUnpack(new String[] {"ab", "\u00e9"}).symbols().tensorType())
                .hasToString("u8[4]");
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> stringTensorPack(new int[] {0}, new int[] {6}, input(U8, "5")), "no range within 5 bytes");
        refused(() -> stringTensorPack(new int[] {0}, new int[] {1}, input(I8, "5")), "symbols must be u8");
    }
}
