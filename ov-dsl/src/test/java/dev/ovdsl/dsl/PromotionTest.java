package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I8;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.ElementType.U64;
import static dev.ovdsl.ops.ElementType.U8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Shape;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PromotionTest {
    @ParameterizedTest
    @CsvSource({
        "BOOLEAN, U8, U8", "I8, I32, I32", "U8, I8, I16", "U8, I32, I32", "U32, I16, I64", "U8, U16, U16",
        "I64, F16, F16", "F16, BF16, F32", "F16, F32, F32", "F32, F64, F64", "U4, I4, I16", "NF4, F16, F32"
    })
    void tensorsMeetByTheTable(ElementType a, ElementType b, ElementType result) {
        assertThat(of(a).add(of(b)).type()).isEqualTo(result);
        assertThat(of(b).add(of(a)).type()).isEqualTo(result);
    }

    @Test
    void literalsYield() {
        assertThat(of(F16).mul(0.5).type()).isEqualTo(F16);
        assertThat(of(U8).add(1L).type()).isEqualTo(U8);
        assertThat(of(I32).mul(0.5).type()).isEqualTo(F32);
        assertThat(of(U8).div(300).type()).isEqualTo(F32);
        assertThat(of(BOOLEAN).add(of(BOOLEAN)).type()).isEqualTo(I32);
        assertThatThrownBy(() -> of(U8).add(300)).hasMessageContaining("300 does not fit u8");
        assertThatThrownBy(() -> of(U64).add(of(I8))).hasMessageContaining("no type holds both");
        assertThatThrownBy(() -> of(STRING).add(1)).isInstanceOf(OvException.class);
    }

    @Test
    void operandsAreTakenApartAndChecked() {
        Tensor x = new Graph("a").input("x", F16, Shape.of(2));
        Operands mixed = Operands.of(List.of(x, 1, new float[] {1, 2}));
        assertThat(mixed.tensors()).containsExactly(x);
        assertThat(mixed.shapes()).containsExactly(Shape.of(2), Shape.SCALAR, Shape.of(2));
        assertThat(mixed.types()).containsExactly(F16, I32, F32);
        assertThat(mixed.promoted()).allMatch(tensor -> tensor.type() == F16);
        assertThatThrownBy(mixed::requireAllTensors).hasMessageContaining("Operand 1 must be a tensor");
        assertThatThrownBy(mixed::requireSameShape).hasMessageContaining("same shape");
        assertThatThrownBy(Operands.of(List.of())::requireNotEmpty).hasMessageContaining("At least one");
        assertThatThrownBy(Operands.of(List.of(x, new Graph("b").input("x", F16, Shape.SCALAR)))::requireSameGraph)
                .hasMessageContaining("[a, b]");
    }

    private static Tensor of(ElementType type) {
        return Tensor.of(Parameter.of(type, Shape.of(2)));
    }
}
