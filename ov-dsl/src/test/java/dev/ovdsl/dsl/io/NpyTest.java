package dev.ovdsl.dsl.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpyTest {
    @TempDir
    Path dir;

    @Test
    void roundTrips() {
        Path file = dir.resolve("a.npy");
        for (NdArray array : List.of(
                NdArray.of(new float[] {1, 2, 3, 4, 5, 6}, 2, 3).cast(ElementType.F16),
                NdArray.of(new boolean[] {true}),
                NdArray.of(new long[] {7}, 1),
                NdArray.allocate(ElementType.U16, 0, 2),
                NdArray.allocate(ElementType.F32, 5_000_000),
                NdArray.allocate(ElementType.STRING, 0),
                NdArray.of(new String[] {"", "é😀", "a"}))) {
            Npy.write(file, array);
            assertThat(Npy.read(file)).isEqualTo(array);
        }
    }

    @Test
    void readsBigEndianFortranOrder() throws IOException {
        Path file = file("{'shape': (2, 3), 'descr': '>i2', 'fortran_order': True}", "\0\1\0\4\0\2\0\5\0\3\0\6");
        assertThat(Npy.read(file)).isEqualTo(NdArray.of(new short[] {1, 2, 3, 4, 5, 6}, 2, 3));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'descr': '<f4', 'fortran_order': False, 'shape': (9,)}   | need 36 bytes
            {'descr': '<c8', 'fortran_order': False, 'shape': ()}     | <c8
            {'descr': '<f4', 'fortran_order': False, 'shape': (-1,)}  | negative
            {'descr': '<f4', 'fortran_order': False, 'shape': (x,)}   | not a tuple of sizes
            {'descr': '<U1', 'fortran_order': False, 'shape': ()}     | Unicode
            {'descr': [('a', '<f4')], 'fortran_order': False}         | no plain "descr"
            """)
    void badFilesAreNamed(String header, String message) throws IOException {
        Path file = file(header, "12345678");
        assertThatThrownBy(() -> Npy.read(file))
                .isInstanceOf(OvException.class)
                .hasMessageContainingAll("a.npy", message);
    }

    @Test
    void typesThatNumPyLacksAreRefused() {
        assertThatThrownBy(() -> Npy.write(dir.resolve("a.npy"), NdArray.allocate(ElementType.BF16, 2)))
                .hasMessageContaining("no type for bf16");
    }

    private Path file(String header, String data) throws IOException {
        String text = "\u0093NUMPY\1\0" + (char) header.length() + "\0" + header + data;
        return Files.writeString(dir.resolve("a.npy"), text, ISO_8859_1);
    }
}
