package dev.ovdsl.runtime.loader;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessorsTest {
    @ParameterizedTest
    @CsvSource({"0, 0, cpu, true", "0-1, 0, cpu, false", "0, 1, cpu, false", "0, 0, cpu_atom, false"})
    void theyAreAlikeOnlyIfLinuxSaysSo(String nodes, String smt, String kind, boolean alike, @TempDir Path devices)
            throws IOException {
        assertThat(Processors.areAlike(devices)).isFalse();
        Files.writeString(
                Files.createDirectories(devices.resolve("system/node")).resolve("online"), nodes + "\n");
        Files.writeString(
                Files.createDirectories(devices.resolve("system/cpu/smt")).resolve("active"), smt + "\n");
        Files.createDirectory(devices.resolve(kind));
        assertThat(Processors.areAlike(devices)).isEqualTo(alike);
    }
}
