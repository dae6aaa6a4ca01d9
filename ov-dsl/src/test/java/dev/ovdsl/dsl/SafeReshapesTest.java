package dev.ovdsl.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.NdArray;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Reshapes that the runtime's own passes get wrong as they are written. */
class SafeReshapesTest {
    @ParameterizedTest
    @EnumSource
    void aReshapeAfterAReductionIsKept(Cpu.Form form) {
        var x = NdArray.of(new float[] {1, 2, 3, 4, 10, 20, 30, 40}, 2, 2, 2);
        assertThat(Cpu.run(form, t -> t.sum(0).reshape(1, -1), x))
                .isEqualTo(NdArray.of(new float[] {11, 22, 33, 44}, 1, 4));
        assertThat(Cpu.run(form, t -> t.sum(1).reshape(4, 1), x))
                .isEqualTo(NdArray.of(new float[] {4, 6, 40, 60}, 4, 1));
    }

    @ParameterizedTest
    @EnumSource
    void aMatrixProductCanBecomeAScalar(Cpu.Form form) {
        var row = NdArray.of(new float[] {1, 2}, 1, 2);
        assertThat(Cpu.run(form, (a, b) -> a.matmul(b).reshape(), row, row.reshape(2, 1)))
                .isEqualTo(NdArray.of(new float[] {5}).reshape());
    }
}
