package dev.ovdsl.dsl.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
    @TempDir
    Path dir;

    @Test
    void readsAFileAsEditorsAndPythonSaveIt() throws IOException {
        JsonNode json = Json.read(file("\uFEFF{\r\n\"é\": [1, 5000000000, 1e-12, -Infinity, NaN, true, null]\r\n}\r\n"))
                .path("é");
        assertThat(json.get(0).isInt()).isTrue();
        assertThat(json.get(1).longValue()).isEqualTo(5_000_000_000L);
        assertThat(json.get(2).doubleValue()).isEqualTo(1e-12);
        assertThat(json.get(3).doubleValue()).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(json.get(4).doubleValue()).isNaN();
        assertThat(json.get(5).booleanValue()).isTrue();
        assertThat(json.get(6).isNull()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a": 1,~ "a": 2}  | line 2, column 2: invalid JSON: the key "a" appears twice
            {"a": 1} x         | line 1
            {"a": 1} {}        | more after the end
            {"a": [1,          | end-of-input
            ~                  | it is empty
            [1]                | must hold a JSON object
            version https://git-lfs.github.com/spec/v1 | Git LFS pointer
            """)
    void errorsNameTheFileAndThePlace(String text, String message) throws IOException {
        Path file = file(text.replace('~', '\n'));
        assertThatThrownBy(() -> Json.readObject(file))
                .isInstanceOf(OvException.class)
                .hasMessageContainingAll("config.json", message);
    }

    @Test
    void limitsAndMissingFilesAreErrors() {
        assertThatThrownBy(() -> Json.parse("[".repeat(100_000), "text")).hasMessageContainingAll("nesting", "200");
        assertThatThrownBy(() -> Json.parse("[" + "0,".repeat(3_100_000) + "0]", "text"))
                .hasMessageContaining("3000000");
        assertThatThrownBy(() -> Json.read(dir.resolve("absent.json"))).hasMessageContaining("there is no");
    }

    private Path file(String text) throws IOException {
        return Files.writeString(dir.resolve("config.json"), text);
    }
}
