package dev.ovdsl.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.models.text.Decoding;
import dev.ovdsl.models.text.Generator;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import dev.ovdsl.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Published checkpoints give the outputs that transformers gave. */
@Tag("models")
class ReferenceModelsTest {
    private static final String MINILM = "sentence-transformers/all-MiniLM-L6-v2";
    private static final String SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct";
    private static final String GPT2 = "openai-community/gpt2";

    @Test
    void miniLmWithoutPadding() {
        check(Models.load(MINILM), reference("all-MiniLM-L6-v2"));
    }

    @Test
    void miniLmWithFixedSizesIsStaticThroughout() {
        Model model = Models.load(Checkpoint.open(MINILM), Map.of("batch", 4, "tokens", 26));
        assertThat(model.nodes())
                .flatMap(Node::outputs)
                .allMatch(output -> output.shape().isStatic());
        check(model, reference("all-MiniLM-L6-v2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"microsoft/resnet-50", "google/vit-base-patch16-224"})
    void imageClassifiers(String name) {
        check(Models.load(name), referenceOf(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {SMOL, GPT2})
    void languageModels(String name) {
        Safetensors reference = referenceOf(name);
        NdArray prompt = reference.get("input/input_ids");
        try (var core = Core.create()) {
            try (var compiled = core.compile(Models.load(name), "CPU")) {
                NdArray logits =
                        compiled.run(Tiny.step(prompt, 0)).get("logits").reshape(prompt.size(), -1);
                assertClose(logits.slice(prompt.size() - 1, prompt.size()), reference.get("output/last_logits"));
            }
            try (var generator = Generator.open(core, name)) {
                assertThat(generator
                                .tokens(
                                        prompt.toLongArray(),
                                        Decoding.greedy(24).pastTheEnd())
                                .toArray())
                        .containsExactly(reference.get("output/greedy").toLongArray());
            }
        }
    }

    @Tag("python")
    @ParameterizedTest
    @ValueSource(strings = {SMOL, GPT2})
    void genAiPipelinesGiveTheReferenceTokens(String name, @TempDir Path dir) throws Exception {
        Safetensors reference = referenceOf(name);
        Ir.write(Models.load(name), dir.resolve("openvino_model.xml"));
        Files.copy(Checkpoint.open(name).require("config.json"), dir.resolve("config.json"));
        ProcessBuilder python = Programs.python("src/test/python/genai_tokens.py", dir, 24);
        python.command().addAll(List.of(reference.get("input/input_ids").toStringArray()));
        String output = Programs.output(python);

        String expected =
                "tokens: " + Arrays.toString(reference.get("output/greedy").toLongArray());
        assertThat(output.lines().filter(line -> line.startsWith("tokens:")))
                .as(output)
                .containsExactly(expected, expected, expected);
    }

    @Test
    void smolLmHasAtMostHalfTheLayersOfATracedExport() {
        Model model = Models.load(SMOL);
        assertThat(model.nodes().size() + model.outputs().size()).isLessThanOrEqualTo(3812 / 2);
    }

    private static Safetensors referenceOf(String name) {
        return reference(name.substring(name.indexOf('/') + 1));
    }

    static Safetensors reference(String name) {
        Path file = Path.of(System.getProperty("ovdsl.shared"), "conformance/models", name + ".safetensors");
        assumeTrue(Files.exists(file), () -> "Skipped: the reference outputs are not at " + file);
        return Safetensors.read(file);
    }

    static void check(Model model, Safetensors reference) {
        var inputs = new HashMap<String, NdArray>();
        model.inputs().forEach(port -> inputs.put(port.name(), reference.get("input/" + port.name())));
        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            compiled.run(inputs).forEach((name, found) -> assertClose(found, reference.get("output/" + name)));
        }
    }

    static void assertClose(NdArray found, NdArray expected) {
        double largest =
                Arrays.stream(expected.toDoubleArray()).map(Math::abs).max().orElseThrow();
        assertThat(found.shape()).isEqualTo(expected.shape());
        assertThat(found.toDoubleArray()).containsExactly(expected.toDoubleArray(), within(1e-3 * largest));
    }
}
