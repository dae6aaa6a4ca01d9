package dev.ovdsl.runtime.loader;

import static dev.ovdsl.testing.Programs.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.OvException;
import dev.ovdsl.runtime.Core;
import dev.ovdsl.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/// OpenVINO loads once a process, so each case starts its own.
class LoaderTest {
    @TempDir
    Path dir;

    static final class Probe {
        public static void main(String[] args) {
            try (var core = Core.create()) {
                System.out.println("found " + core.devices());
            } catch (OvException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @Test
    void aCacheIsSharedReusedAndMended() throws Exception {
        String cache = "-Dovdsl.cache=" + dir.resolve("my cache");
        for (Process process : List.of(start(cache), start(cache))) {
            assertThat(output(process)).contains("found [CPU");
        }
        Path folder = only(dir.resolve("my cache"), "*");
        assertThat(folder).isDirectoryNotContaining("glob:**.tmp");
        Path library = only(folder, "*openvino_c.*");
        Object identity = identity(library);

        Path abandoned =
                Files.setLastModifiedTime(Files.createFile(folder.resolve("unpacking1.tmp")), FileTime.fromMillis(1));
        assertThat(output(start(cache))).contains("found [CPU");
        assertThat(abandoned).doesNotExist();

        Path plugin = only(folder, "*cpu_plugin*");
        Files.write(plugin, new byte[4096], StandardOpenOption.WRITE);
        Files.delete(only(folder, "*ir_frontend*"));
        assertThat(output(start(cache))).contains("found [CPU");
        assertThat(only(folder, "*ir_frontend*")).isNotEmptyFile();
        assertThat(identity(library)).isEqualTo(identity);

        FileTime time = Files.getLastModifiedTime(library);
        Files.write(library, new byte[4096], StandardOpenOption.WRITE);
        Files.setLastModifiedTime(library, time);
        assertThat(output(start(cache))).contains("found [CPU");

        assertThat(output(start("-Dovdsl.openvino=" + folder))).contains("found [CPU");
    }

    @Test
    void anUnwritableCacheFallsBackToATemporaryFolder() throws Exception {
        Path blocked = Files.createFile(dir.resolve("a file")).resolve("cache");
        Path temporary = Files.createDirectory(dir.resolve("tmp"));
        assertThat(output(start("-Dovdsl.cache=" + blocked, "-Djava.io.tmpdir=" + temporary)))
                .contains("found [CPU");
        assertThat(temporary).isEmptyDirectory();
        assertThat(output(start("-Dovdsl.cache=" + blocked, "-Djava.io.tmpdir=" + blocked)))
                .contains("could not be loaded", "the cache: ", "a temporary folder: ", "a file");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aHomeThatCannotBeWrittenWorksAndAFullDiskIsNamed() throws Exception {
        // Permissions would not stop root, so a file stands where the cache should be.
        Files.createFile(dir.resolve(".cache"));
        Path temporary = Files.createDirectory(dir.resolve("tmp"));
        ProcessBuilder probe = probe("-Djava.io.tmpdir=" + temporary);
        probe.environment().keySet().removeAll(List.of("OVDSL_CACHE", "XDG_CACHE_HOME"));
        probe.environment().put("HOME", dir.toString());
        assertThat(output(probe)).contains("found [CPU");
        assertThat(output(Programs.withFilesUpTo(100, probe))).contains("could not be loaded", "File too large");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aWrongInstallSaysWhatWasTried() throws Exception {
        Files.writeString(Files.createDirectory(dir.resolve("lib")).resolve("libopenvino_c.so"), "not a library");
        assertThat(output(start("-Dovdsl.openvino=" + dir)))
                .contains("could not be loaded", dir.resolve("libs") + ": no openvino_c", "libopenvino_c.so");
    }

    @Test
    void aMissingJarIsNamed() {
        assertThatThrownBy(() -> new Bundle("plan9-mips"))
                .hasMessageContaining("ov-natives with the classifier plan9-mips");
    }

    private static Process start(String... options) throws IOException {
        return probe(options).start();
    }

    private static ProcessBuilder probe(String... options) {
        ProcessBuilder probe = Programs.java((Object[]) options);
        probe.command().add(Probe.class.getName());
        probe.environment().remove("OVDSL_OPENVINO");
        return probe;
    }

    private static Path only(Path folder, String glob) throws IOException {
        try (var files = Files.newDirectoryStream(folder, glob)) {
            return files.iterator().next();
        }
    }

    private static Object identity(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }
}
