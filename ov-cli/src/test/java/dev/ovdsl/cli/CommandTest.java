package dev.ovdsl.cli;

import static dev.ovdsl.ops.ElementType.F32;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.dsl.io.Npy;
import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
    private Path dir;

    private record Outcome(int code, String out, String err) {}

    @BeforeEach
    void writeModels(@TempDir Path scratch) throws IOException {
        dir = scratch.resolve("my модели");
        TinyCheckpoints.writeBert(dir.resolve("bert"));
        TinyCheckpoints.writeLlama(dir.resolve("llama"));
        var g = new Graph("difference");
        Tensor a = g.input("a", F32, Shape.of("batch", 2));
        Tensor gap = a.sub(g.input("b", F32, Shape.of("batch", 2))).named("gap");
        Ir.write(g.output("y", gap).build(), dir.resolve("sub.xml"));
        Npy.write(dir.resolve("a.npy"), NdArray.of(new float[] {5, 7}, 1, 2));
        Safetensors.write(dir.resolve("b.safetensors"), Map.of("b", NdArray.of(new float[] {1, 2}, 1, 2)));
    }

    /** Runs a command line in which {@code ~} stands for the scratch folder. */
    private Outcome run(String line) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] args = Arrays.stream(line.split(" "))
                .map(word -> word.replace("~", dir.toString()))
                .toArray(String[]::new);
        return new Outcome(Main.run(new PrintWriter(out), new PrintWriter(err), args), out.toString(), err.toString());
    }

    private String succeed(String line) {
        Outcome outcome = run(line);
        assertThat(outcome.code()).as(outcome.err()).isZero();
        return outcome.out();
    }

    private JsonNode json(String line) {
        return Json.parse(succeed(line + " --json"), line);
    }

    @Test
    void exportsWithFixedSizesAndTheConfig() {
        succeed("export ~/bert --out ~/out --shape batch=1,tokens=8");
        assertThat(json("inspect ~/out").at("/inputs/0/shape")).hasToString("[1,8]");
        assertThat(dir.resolve("out/config.json")).hasSameBinaryContentAs(dir.resolve("bert/config.json"));
        succeed("export ~/sub.xml --out ~/sized --shape a=[3,2]");
        assertThat(json("inspect ~/sized").at("/outputs/0/shape")).hasToString("[3,2]");
    }

    @Test
    void exportsIntoTheSourceFolder() throws IOException {
        String config = Files.readString(dir.resolve("bert/config.json"));
        succeed("export ~/bert --out ~/bert");
        long wide = Files.size(dir.resolve("bert/openvino_model.bin"));
        succeed("export ~/bert/openvino_model.xml --out ~/bert --weights int8");
        assertThat(Files.size(dir.resolve("bert/openvino_model.bin"))).isLessThan(wide / 2);
        assertThat(dir.resolve("bert/config.json")).hasContent(config);
    }

    @Test
    void publishes() {
        assertThat(json("export ~/bert --out ~/triton --server triton")
                        .get("version")
                        .asInt())
                .isOne();
        succeed("bench ~/triton/bert/1/model.xml --shape input_ids=[2,8] --seconds 0.01");
        assertThat(run("export ~/llama --out ~/ovms --server ovms --name chat").err())
                .contains("tokenizer files");
        assertThat(dir.resolve("ovms/chat/1/config.json")).exists();
    }

    @Test
    void runsOnFiles() {
        assertThat(json("run ~/sub.xml --in ~/a.npy --in ~/b.safetensors").at("/outputs/0/values"))
                .hasToString("[4.0,5.0]");
        succeed("run ~/sub.xml --in a=~/a.npy --in b=~/a.npy --out ~/y.npy");
        assertThat(Npy.read(dir.resolve("y.npy")).toFloatArray()).containsExactly(0, 0);
        succeed("run ~/sub.xml --in ~/a.npy --in ~/b.safetensors --out ~/y.safetensors");
        assertThat(Safetensors.read(dir.resolve("y.safetensors"))).containsOnlyKeys("y");
    }

    @Test
    void benchMakesUpInputsAndKeepsTheUsersNames() {
        JsonNode decoder = json("bench ~/llama --shape batch=2,tokens=5 --seconds 0.01");
        assertThat(decoder.findValues("shape")).hasToString("[[2,5], [2,5], [2,5], [2]]");
        assertThat(decoder.at("/latency_ms/median").asDouble()).isPositive();
        assertThat(decoder.get("calls_per_second").asDouble()).isPositive();
        assertThat(json("bench ~/sub.xml --shape batch=4 --static --seconds 0.01")
                        .findValuesAsText("name"))
                .contains("gap");
    }

    @Test
    void describes() {
        assertThat(succeed("--help")).contains("export", "inspect", "draw", "run", "bench", "devices");
        assertThat(succeed("bench --help")).contains("--seconds", "--json");
        assertThat(succeed("help bench")).isEqualTo(succeed("bench --help"));
        assertThat(succeed("--version")).startsWith("ovdsl ");
        assertThat(succeed("inspect ~/bert")).contains("layer0", "sentence_embedding");
        assertThat(json("devices").at("/devices/CPU/FULL_DEVICE_NAME").asText()).isNotBlank();
        succeed("draw ~/llama --out ~/llama.dot");
        assertThat(dir.resolve("llama.dot")).content().startsWith("digraph");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exprot                                          | 2 | Did you mean export?
            export ~/bert                                   | 2 | --out
            export ~/bert --out ~/o --shape batch           | 2 | is not like batch=1
            export ~/bert --out ~/o --shape batch=1,batch=2 | 2 | given twice
            export ~/bert --out ~/o --weights int3          | 2 | int3
            export ~/bert --out ~/o --name m                | 2 | need --server
            export ~/bert --out ~/o/m.xml                   | 2 | names a folder
            export https://huggingface.co/a/b --out ~/o     | 1 | give the name a/b
            export ~/bert --out ~/o --shape rows=1          | 1 | no size "rows"
            export ~/absent.xml --out ~/o                   | 1 | no such file
            export ~/bert --out ~/a.npy                     | 1 | in the way
            export ~/llama --out ~/o --server triton        | 1 | cannot serve the state
            run ~/sub.xml --in ~/a.npy                      | 1 | "b"
            run ~/sub.xml --in ~/a.npy --in a=~/a.npy       | 1 | given twice
            run ~/sub.xml --in ~/a.npy --out ~/o            | 1 | must end in
            run ~/sub.xml --device NOSUCH                   | 1 | CPU
            bench ~/sub.xml --shape a=[1,3]                 | 1 | The input "a" is
            bench ~/sub.xml --seconds 0                     | 2 | --seconds
            """)
    void failsInOneLine(String line, int code, String cause) {
        Outcome outcome = run(line);
        assertThat(outcome.err()).startsWith("ovdsl: ").contains(cause).hasLineCount(1);
        assertThat(outcome.code()).isEqualTo(code);
        assertThat(outcome.out()).isEmpty();
        assertThat(dir.resolve("o")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bert  | modules.json       | "pooling"    | "../llama"                    | not a path inside the model
            bert  | modules.json       | "pooling"    | "/pooling"                    | not a path inside the model
            llama | config.json        | "vocab_size" | "head_dim": 2e9, "vocab_size" | at most 65536 features
            ir    | openvino_model.xml | version="11" | version="10"                  | Convert the original model again
            """)
    void refusesAnEditedFile(String model, String name, String good, String bad, String cause) throws IOException {
        succeed("export ~/bert --out ~/ir");
        Path file = dir.resolve(model).resolve(name);
        Files.writeString(file, Files.readString(file).replace(good, bad));
        failsInOneLine("export ~/" + model + " --out ~/o", 1, cause);
    }

    @Test
    void missingWeightsAreExplained() throws IOException {
        succeed("export ~/bert --out ~/ir");
        for (String weights : new String[] {"ir/openvino_model.bin", "bert/model.safetensors"}) {
            Files.writeString(dir.resolve(weights), "version https://git-lfs.github.com/spec/v1\r\nsize 9\r\n");
            failsInOneLine("export ~/" + Path.of(weights).getParent() + " --out ~/o", 1, "git lfs pull");
        }
        Files.delete(dir.resolve("ir/openvino_model.bin"));
        failsInOneLine("export ~/ir --out ~/o", 1, "Put the model's .bin file beside");
        Files.move(dir.resolve("bert/model.safetensors"), dir.resolve("bert/pytorch_model.bin"));
        failsInOneLine("export ~/bert --out ~/o", 1, "pytorch_model.bin");
    }

    @Test
    void aFolderWhoseExportWasKilledStillLoads() throws IOException {
        succeed("export ~/bert --out ~/ir");
        Files.move(dir.resolve("ir/openvino_model.xml"), dir.resolve("ir/.openvino_model.xml.old"));
        assertThat(succeed("inspect ~/ir")).contains("sentence_embedding");
    }

    @Test
    void onlyLongWorkGetsABar() {
        for (Duration patience : new Duration[] {Duration.ZERO, Duration.ofHours(1)}) {
            var err = new StringWriter();
            try (var bars = new Bars(new PrintWriter(err), patience)) {
                bars.update("weights", 1_000_000, 4_000_000);
                bars.update("weights", 4_000_000, 4_000_000);
            }
            assertThat(err.toString().contains("weights 100%")).as("%s", err).isEqualTo(patience.isZero());
        }
    }
}
