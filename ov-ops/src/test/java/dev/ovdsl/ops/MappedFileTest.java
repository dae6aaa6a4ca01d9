package dev.ovdsl.ops;

import static dev.ovdsl.ops.ElementType.U8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappedFileTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(ints = {100, 2_000_000})
    void aRegionOutlivesItsPath(int size) throws IOException {
        var data = new byte[size];
        new Random(1).nextBytes(data);
        Path path = Files.write(dir.resolve("a"), data);
        NdArray array = NdArray.mapped(U8, MappedFile.open(path), 3, size - 3);
        NdArray again = NdArray.mapped(U8, MappedFile.open(path), 0, size).slice(3, size);
        assertThat(again.region()).isPresent().isEqualTo(array.region());

        Files.move(Files.write(dir.resolve("b"), new byte[size]), path, ATOMIC_MOVE);
        assertThat(NdArray.mapped(U8, MappedFile.open(path), 3, size - 3).region())
                .isNotEqualTo(array.region());
        assertThat(written(array)).isEqualTo(Arrays.copyOfRange(data, 3, size));
    }

    @Test
    void anInterruptedCopyDoesNotSpoilTheNext() throws IOException {
        Path path = Files.write(dir.resolve("a"), new byte[2_000_000]);
        NdArray array = NdArray.mapped(U8, MappedFile.open(path), 0, 2_000_000);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> written(array)).isInstanceOf(IOException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(written(array)).hasSize(2_000_000);
    }

    @Test
    void offsetsPassTwoGigabytes() throws IOException {
        Path path = dir.resolve("sparse");
        try (var file = new RandomAccessFile(path.toFile(), "rw")) {
            file.seek((3L << 30) - 1);
            file.write(42);
        }
        NdArray array = NdArray.mapped(U8, MappedFile.open(path), 0, 3L << 30);
        assertThat(array.getLong(array.size() - 1)).isEqualTo(42);
        assertThat(array.toString()).endsWith("42]");
        assertThat(written(array.slice(array.size() - 2, array.size()))).containsExactly(0, 42);
        assertThatThrownBy(array::toFloatArray).isInstanceOf(OvException.class).hasMessageContaining("too many");
    }

    @Test
    void badFilesAndRangesAreNamed() throws IOException {
        MappedFile empty = MappedFile.open(Files.createFile(dir.resolve("empty")));
        assertThat(NdArray.mapped(U8, empty, 0, 0).size()).isZero();
        assertThatThrownBy(() -> NdArray.mapped(U8, empty, 0, 1)).hasMessageContaining("outside the file");
        assertThatThrownBy(() -> MappedFile.open(dir.resolve("absent"))).hasMessageContaining("absent: no such file");
        assertThatThrownBy(() -> MappedFile.open(dir)).hasMessageContaining("not a file");
    }

    private static byte[] written(NdArray array) throws IOException {
        var out = new ByteArrayOutputStream();
        array.writeTo(Channels.newChannel(out));
        return out.toByteArray();
    }
}
