package dev.ovdsl.dsl.serve;

import static dev.ovdsl.dsl.serve.Served.*;
import static dev.ovdsl.dsl.serve.Server.TRITON;
import static dev.ovdsl.ops.ElementType.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.compress.Compression;
import dev.ovdsl.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TritonTest {
    private static final String MINE = """
            # tuned by the "search" team { really }
            backend: 'openvino'
            default_model_filename: "net.xml"
            max_batch_size: 8
            output { dims: 3 name: "y" label_filename: "labels.txt" data_type: TYPE_FP32 }
            input: [ < name: "x", data_type: TYPE_FP32, dims: [ 3 ] > ]
            parameters: { key: "TARGET_" "DEVICE" value: { string_value: "GPU" } }
            dynamic_batching { preferred_batch_size: [4, 8] }
            name: "m" # last""";

    @TempDir
    Path dir;

    private Path writeConfig(String text) throws IOException {
        return Files.writeString(Files.createDirectories(dir.resolve("m")).resolve("config.pbtxt"), text);
    }

    @Test
    void writesAWholeConfig() {
        TRITON.publish(scale(2, 3), dir, "m");
        assertThat(dir.resolve("m/config.pbtxt")).hasContent("""
                name: "m"
                backend: "openvino"
                max_batch_size: 0
                instance_group [ { kind: KIND_CPU } ]
                input [
                  { name: "x" data_type: TYPE_FP32 dims: [-1, 3] }
                ]
                output [
                  { name: "y" data_type: TYPE_FP32 dims: [-1, 3] }
                ]
                parameters { key: "TARGET_DEVICE" value { string_value: "CPU" } }
                """);
    }

    @Test
    void theUsersTextStaysAndOnlyThePortsFollow() throws IOException {
        Path config = writeConfig(MINE);
        assertThat(TRITON.publish(scale(2, 3), dir, "m").resolve("net.xml")).exists();
        assertThat(config).hasContent(MINE);

        writeConfig("\uFEFF" + MINE.replace("\n", "\r\n"));
        TRITON.publish(scale(2, 5), dir, "m", o -> o.device("NPU"));
        assertThat(Files.readString(config))
                .contains("{ dims: [5] name: \"y\" label_filename: \"labels.txt\"", "dims: [5] >", "\"NPU\"")
                .contains("team { really }\r\n", "preferred_batch_size: [4, 8]", "# last")
                .doesNotContain("version_policy", "GPU")
                .doesNotContainPattern("[^\r]\n");
    }

    @Test
    void refusesWhatTheBackendCannotTake() throws IOException {
        for (Shape shape : List.of(Shape.SCALAR, Shape.UNKNOWN_RANK, Shape.of(0, 2))) {
            assertThatThrownBy(() -> TRITON.publish(through(F32, shape), dir, "m"))
                    .hasMessageContaining("Triton cannot serve the input \"odd\"");
        }
        for (String text : List.of("backend: \"onnxruntime\"", "input [ { name: ", "a { b: 1 ]", "name: \"m")) {
            Path config = writeConfig(text);
            assertThatThrownBy(() -> TRITON.publish(scale(2, 3), dir, "m"))
                    .isInstanceOf(OvException.class)
                    .hasMessageContaining("config.pbtxt");
            assertThat(config).hasContent(text);
            assertThat(names(dir.resolve("m"))).containsExactly("config.pbtxt");
        }
    }

    @Test
    @Tag("python")
    void tritonsSchemaAndIntelsPackageTakeWhatIsPublished() throws Exception {
        writeConfig(MINE);
        TRITON.publish(scale(2, 5), dir, "m");
        TRITON.publish(scale(2, "2..6"), dir, "bounded");
        for (var type : Ports.PLAIN_TYPES) {
            var g = new Graph("typed");
            TRITON.publish(
                    g.output("\"é\\\n", g.input("a, b", type, Shape.of(2))).build(), dir, type.irName());
        }
        var g = new Graph("dense");
        var weights = NdArray.of(F32, new Random(1).doubles(64 * 64, -1, 1).toArray(), 64, 64);
        var dense = g.output("y", g.input("x", F32, Shape.of("batch", 64)).matmul(weights))
                .build();
        TRITON.publish(dense, dir, "dense");
        Server.OVMS.publish(Compression.int8(dense).model(), dir.resolve("ovms"), "dense");

        String output = Programs.output(Programs.python("src/test/python/check_repositories.py", dir));
        assertThat(output).contains("14 Triton models");
    }
}
