package dev.ovdsl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.testing.Programs;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What an export takes from a model's folder, and what it leaves in its own.
@DisabledOnOs(OS.WINDOWS)
class ExportFilesTest {
    @TempDir
    Path dir;

    private Path bert;
    private Path out;

    @BeforeEach
    void writeModel() throws IOException {
        bert = dir.resolve("bert");
        out = dir.resolve("out");
        TinyCheckpoints.writeBert(bert);
    }

    @Test
    void theWayAConfigWasSavedChangesNothing() throws IOException {
        assertThat(export(bert, out)).isEmpty();
        Path other = Files.move(bert, dir.resolve("моя 模型 (1)"));
        for (String name : List.of("config.json", "pooling/config.json")) {
            var entries =
                    List.copyOf(Json.read(other.resolve(name)).properties()).reversed();
            Files.writeString(
                    other.resolve(name),
                    entries.stream()
                            .map(entry -> "\t\"" + entry.getKey() + "\" : " + entry.getValue())
                            .collect(Collectors.joining(",\r\n", "\uFEFF{\r\n", "\r\n}\r\n")));
        }
        assertThat(export(other, other)).isEmpty();
        for (String name : List.of("openvino_model.xml", "openvino_model.bin")) {
            assertThat(other.resolve(name)).hasSameBinaryContentAs(out.resolve(name));
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            bert, config.json
            bert, model.safetensors
            bert, pooling
            ir, openvino_model.xml
            ir, openvino_model.bin
            """)
    void aLinkOutOfTheFolderIsFollowedOnlyWhenAsked(String model, String name) throws Exception {
        export(bert, dir.resolve("ir"));
        Path link = dir.resolve(model).resolve(name);
        Files.createSymbolicLink(link, Files.move(link, dir.resolve("private")));
        assertThat(export(dir.resolve(model), out)).contains(name, "outside the model's folder", "OVDSL_FOLLOW_LINKS");
        assertThat(out).doesNotExist();

        ProcessBuilder asked = Programs.java(Main.class, "export", dir.resolve(model), "--out", out);
        asked.environment().put("OVDSL_FOLLOW_LINKS", "1");
        assertThat(Programs.output(asked)).contains("Wrote");
    }

    @Test
    void aCompanionThatLinksOutIsNotCopied() throws IOException {
        Files.createSymbolicLink(bert.resolve("tokenizer.json"), Files.writeString(dir.resolve("private"), "mine"));
        assertThat(export(bert, out)).contains("left out", "tokenizer.json is a link");
        assertThat(out.resolve("config.json")).exists();
        assertThat(out.resolve("tokenizer.json")).doesNotExist();
    }

    @Test
    void linksInsideTheFolderToItAndIntoTheHubsCacheAreFollowed() throws IOException {
        Path blobs = Files.createDirectories(dir.resolve("hub/models--a--b/blobs"));
        Path weights = bert.resolve("model.safetensors");
        Files.createSymbolicLink(weights, Files.move(weights, blobs.resolve("0f".repeat(32))));
        Path config = bert.resolve("config.json");
        Files.createSymbolicLink(config, Files.move(config, bert.resolve("pooling/real.json")));
        assertThat(export(Files.createSymbolicLink(dir.resolve("latest"), bert), out))
                .isEmpty();
        assertThat(Files.isSymbolicLink(out.resolve("config.json"))).isFalse();

        for (String ending : List.of(".xml", ".bin")) {
            Files.createSymbolicLink(bert.resolve("named" + ending), out.resolve("openvino_model" + ending));
        }
        assertThat(export(bert.resolve("named.xml"), dir.resolve("again"))).isEmpty();
    }

    @Test
    void filesOfAnEarlierModelAreNamed() throws IOException {
        Files.writeString(Files.createDirectory(out).resolve("tokenizer.json"), "{}");
        assertThat(export(bert, out)).contains("did not come with this model: tokenizer.json");
    }

    /// The limits stop the XML, the weights, a companion and the server's config in turn.
    @ParameterizedTest
    @ValueSource(ints = {1, 30, 100, 300})
    void aFullDiskLosesNothing(int kilobytes) throws Exception {
        Writer.main(new String[] {bert.toString(), out.toString()});
        Path served = out.resolve("ovms/config.json");
        Files.writeString(served, "{\"note\": \"" + "x".repeat(400_000) + "\", \"model_config_list\": []}");
        Files.writeString(bert.resolve("tokenizer.json"), " ".repeat(200_000));
        Map<Path, Integer> before = contents();

        String printed = Programs.output(Programs.withFilesUpTo(kilobytes, Programs.java(Writer.class, bert, out)));
        if (kilobytes < 200) {
            assertThat(printed.lines()).hasSize(3).allMatch(line -> line.endsWith("File too large"));
            assertThat(contents()).isEqualTo(before);
        } else {
            assertThat(printed).contains("config.json: File too large");
            assertThat(contents()).containsEntry(served, before.get(served));
            assertThat(export(out.resolve("ovms/bert/2"), dir.resolve("again"))).isEmpty();
        }
    }

    /// Exports a model, and publishes it to both servers.
    static final class Writer {
        public static void main(String[] args) {
            System.out.print(export(args[0], args[1]));
            for (String server : List.of("ovms", "triton")) {
                String printed = export(args[0], Path.of(args[1], server), "--server", server);
                System.out.print(printed.contains("cannot") ? printed : "");
            }
        }
    }

    /// What the command prints to standard error.
    private static String export(Object model, Object folder, String... options) {
        String[] args =
                ObjectArrays.concat(new String[] {"export", "" + model, "--out", "" + folder}, options, String.class);
        var err = new StringWriter();
        Main.run(new PrintWriter(new StringWriter()), new PrintWriter(err), args);
        return err.toString();
    }

    private Map<Path, Integer> contents() throws IOException {
        var hashes = new TreeMap<Path, Integer>();
        try (var files = Files.walk(out)) {
            for (Path file : files.toList()) {
                hashes.put(file, Files.isDirectory(file) ? 0 : Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return hashes;
    }
}
