package dev.ovdsl.ops;

import static dev.ovdsl.ops.ElementType.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElementTypeTest {
    @Test
    void bothSpellingsParse() {
        assertThat(values()).hasSize(25).allSatisfy(type -> {
            assertThat(parse(type.irName())).isSameAs(type);
            assertThat(parse(type.precisionName())).isSameAs(type);
        });
        assertThat(U1.precisionName()).isEqualTo("BIN");
        assertThatThrownBy(() -> parse("dynamic"))
                .isInstanceOf(OvException.class)
                .hasMessageContaining("dynamic");
    }

    @ParameterizedTest
    @CsvSource({"U1,9,2", "U2,5,2", "U3,1,3", "U3,9,6", "U6,4,3", "U6,5,6", "NF4,3,2", "F64,3,24", "U3,0,0"})
    void packedSizes(ElementType type, long elements, long bytes) {
        assertThat(type.byteSize(elements)).isEqualTo(bytes);
    }

    @Test
    void aSizeThatOverflowsIsRefused() {
        assertThatThrownBy(() -> F32.byteSize(1L << 62)).isInstanceOf(OvException.class);
    }

    @ParameterizedTest
    @CsvSource({"BOOLEAN,0,1", "U1,0,1", "U3,0,7", "I4,-8,7", "U8,0,255", "U32,0,4294967295", "F16,-65519,65519"})
    void holdsItsRangeAndNoMore(ElementType type, long least, long most) {
        for (long value : new long[] {least - 1, least, most, most + 1}) {
            boolean inside = value >= least && value <= most;
            assertThat(type.holds(value)).as("%s", value).isEqualTo(inside);
            assertThat(type.holds((double) value)).as("%s", value).isEqualTo(inside);
        }
    }

    @Test
    void holdsAtTheEdges() {
        assertThat(new boolean[] {
                    I64.holds(Long.MIN_VALUE),
                    U64.holds(Long.MAX_VALUE),
                    U64.holds(0x1p63),
                    F16.holds(Double.NEGATIVE_INFINITY),
                    F8E4M3.holds(Double.NaN),
                    F32.holds(1e-300)
                })
                .containsOnly(true);
        assertThat(new boolean[] {
                    I64.holds(0x1p63),
                    U64.holds(-1),
                    I32.holds(0.5),
                    I32.holds(Double.NaN),
                    F32.holds(1e39),
                    F8E4M3.holds(Double.POSITIVE_INFINITY),
                    F4E2M1.holds(Double.NaN),
                    STRING.holds(0)
                })
                .containsOnly(false);
    }
}
