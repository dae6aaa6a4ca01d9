package dev.ovdsl.models.architectures;

import static dev.ovdsl.ops.ElementType.I64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.models.Models;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.pass.Passes;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** BERT's variants, on a tiny random checkpoint. */
class BertTest {
    private static final Core CORE = Core.create();
    private static final int WIDTH = 8;
    private static final int TOKENS = 5;
    private static final long[] IDS = {1, 7, 3, 9, 2, 1, 4, 2, 0, 0, 0, 0, 1, 5, 2};
    private static final long[] MASK = {1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1};

    @TempDir
    Path dir;

    @Test
    void packedAndPaddedFormsAgreeAndPaddingChangesNothing() throws IOException {
        write("", name -> name);
        float[] packed = run(Map.of(), IDS, MASK);
        assertThat(run(Map.of("batch", 3, "tokens", TOKENS), IDS, MASK)).containsExactly(packed, within(1e-4f));
        assertThat(run(Map.of(), new long[] {1, 4, 2, 8, 8}, new long[] {1, 1, 1, 0, 0}))
                .containsExactly(Arrays.copyOfRange(packed, TOKENS * WIDTH, 2 * TOKENS * WIDTH), within(1e-4f));
        assertThat(run(Map.of(), new long[TOKENS], new long[TOKENS])).containsOnly(0);
    }

    @Test
    void theFormsAgreeOnAnyMask() throws IOException {
        write("", name -> name);
        var random = new Random(5);
        try (var packed = CORE.compile(Models.load(Checkpoint.open(dir)), "CPU");
                var single = CORE.compile(Models.load(Checkpoint.open(dir), Map.of("batch", 1)), "CPU")) {
            for (int round = 0; round < 60; round++) {
                int texts = random.nextInt(7);
                int tokens = 1 + random.nextInt(16);
                NdArray ids = NdArray.of(random.longs(texts * tokens, 0, 10).toArray(), texts, tokens);
                long[] mask = new long[texts * tokens];
                int[] lengths = random.ints(texts, 0, tokens + 1).toArray();
                // Padding is on the right, or anywhere.
                boolean holes = round % 2 == 0;
                Arrays.setAll(mask, i -> i % tokens < lengths[i / tokens] && !(holes && random.nextBoolean()) ? 1 : 0);
                NdArray states = run(packed, ids, NdArray.of(mask, texts, tokens));
                assertThat(states.dims()).containsExactly(texts, tokens, WIDTH);
                for (int text = 0; text < texts; text++) {
                    NdArray alone = run(
                            single,
                            ids.slice(text, text + 1),
                            NdArray.of(mask, texts, tokens).slice(text, text + 1));
                    assertThat(states.slice(text, text + 1).toFloatArray())
                            .containsExactly(alone.toFloatArray(), within(1e-4f));
                }
            }
        }
    }

    @Test
    void textsOfNoTokensPoolToZeros() throws IOException {
        write("", name -> name);
        pool("{\"pooling_mode_mean_tokens\": true}", "Dropout");
        try (var packed = CORE.compile(Models.load(Checkpoint.open(dir)), "CPU")) {
            for (int texts = 1; texts < 40; texts++) {
                NdArray none = NdArray.of(new long[0], texts, 0);
                assertThat(run(packed, none, none).toFloatArray()).containsExactly(new float[texts * WIDTH]);
            }
        }
    }

    @Test
    void takesAPrefixAndTensorFlowsNames() throws IOException {
        write("", name -> name);
        float[] plain = run(Map.of(), IDS, MASK);
        write("", name -> "bert." + name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"));
        assertThat(run(Map.of(), IDS, MASK)).containsExactly(plain);
    }

    @Test
    void aSequenceClassifierGivesLogits() throws IOException {
        write(
                ", \"architectures\": [\"BertForSequenceClassification\"]",
                name -> name.startsWith("classifier") ? name : "bert." + name);
        assertThat(Models.load(dir.toString()).output("logits").shape()).isEqualTo(Shape.of("batch", 3));
        assertThat(run(Map.of(), IDS, MASK)).containsExactly(run(Map.of("tokens", TOKENS), IDS, MASK), within(1e-4f));
    }

    /** The weights that each pooling gives the tokens of the second text, which has three. */
    @ParameterizedTest
    @CsvSource({
        "cls_token, 1, 0, 0",
        "mean_tokens, 0.333333, 0.333333, 0.333333",
        "mean_sqrt_len_tokens, 0.57735, 0.57735, 0.57735",
        "weightedmean_tokens, 0.166667, 0.333333, 0.5",
        "lasttoken, 0, 0, 1"
    })
    void poolsAsTheModulesSay(String mode, float first, float second, float third) throws IOException {
        write("", name -> name);
        float[] states = run(Map.of(), IDS, MASK);
        pool("{\"pooling_mode_" + mode + "\": true}", "Dropout");
        float[] pooled = run(Map.of(), IDS, MASK);
        for (int i = 0; i < WIDTH; i++) {
            int at = TOKENS * WIDTH + i;
            assertThat(pooled[WIDTH + i])
                    .isCloseTo(
                            first * states[at] + second * states[at + WIDTH] + third * states[at + 2 * WIDTH],
                            within(1e-4f));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'\"hidden_act\": \"gelu_10\"' | hidden_act \"gelu_10\" is not supported",
                "'\"position_embedding_type\": \"relative_key\"' | \"relative_key\" is not supported",
                "'\"is_decoder\": true' | is_decoder is set",
                "'\"type_vocab_size\": \"two\"' | type_vocab_size must be a positive whole number",
                "'\"type_vocab_size\": 3' | has the shape [2, 8], not [3, 8]"
            })
    void refusesByNameWhatItCannotBuildExactly(String setting, String message) throws IOException {
        write(", " + setting, name -> name);
        assertThatThrownBy(() -> Models.load(dir.toString()))
                .isInstanceOf(OvException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesOtherArchitecturesModulesAndTooLongTexts() throws IOException {
        write("", name -> name);
        assertThatThrownBy(() -> run(Map.of(), new long[17], new long[17], 17)).hasMessageContaining("..16");
        pool("{\"pooling_mode\": \"max\"}", "LSTM");
        assertThatThrownBy(() -> Models.load(dir.toString())).hasMessageContaining("sentence_transformers.models.LSTM");
        Files.writeString(dir.resolve("config.json"), "{\"model_type\": \"mpnet\"}");
        assertThatThrownBy(() -> Models.load(dir.toString()))
                .hasMessageContaining("model_type \"mpnet\" is not supported");
    }

    private float[] run(Map<String, ?> sizes, long[] ids, long[] mask) {
        return run(sizes, ids, mask, TOKENS);
    }

    private float[] run(Map<String, ?> sizes, long[] ids, long[] mask, int tokens) {
        long[] shape = {ids.length / tokens, tokens};
        Model model = Models.load(Checkpoint.open(dir), sizes);
        assertThat(Passes.forCpu(model)).as("what the CPU is given").isSameAs(model);
        try (var compiled = CORE.compile(model, "CPU")) {
            return run(compiled, NdArray.of(ids, shape), NdArray.of(mask, shape))
                    .toFloatArray();
        }
    }

    private static NdArray run(CompiledModel compiled, NdArray ids, NdArray mask) {
        var inputs =
                Map.of("input_ids", ids, "attention_mask", mask, "token_type_ids", NdArray.allocate(I64, ids.dims()));
        return compiled.run(inputs).values().iterator().next();
    }

    private void pool(String config, String lastModule) throws IOException {
        Files.writeString(Files.createDirectories(dir.resolve("pool")).resolve("config.json"), config);
        Files.writeString(dir.resolve("modules.json"), """
                [{"path": "", "type": "sentence_transformers.models.Transformer"},
                 {"path": "pool", "type": "sentence_transformers.models.Pooling"},
                 {"path": "last", "type": "sentence_transformers.models.%s"}]""".formatted(lastModule));
    }

    private void write(String moreConfig, UnaryOperator<String> naming) throws IOException {
        Files.writeString(dir.resolve("config.json"), """
                {"model_type": "bert", "hidden_size": 8, "num_attention_heads": 2, "intermediate_size": 8,
                 "num_hidden_layers": 1, "vocab_size": 10, "max_position_embeddings": 16%s}""".formatted(moreConfig));
        Weights weights = Weights.random(3);
        Map.of("word", 10, "position", 16, "token_type", 2)
                .forEach((table, rows) -> weights.get("embeddings." + table + "_embeddings.weight", rows, WIDTH));
        Stream<String> dense = Stream.of(
                        "attention.self.query",
                        "attention.self.key",
                        "attention.self.value",
                        "attention.output.dense",
                        "intermediate.dense",
                        "output.dense")
                .map(name -> "encoder.layer.0." + name);
        Stream.concat(dense, Stream.of("pooler.dense", "classifier")).forEach(name -> {
            int outputs = name.equals("classifier") ? 3 : WIDTH;
            weights.get(name + ".weight", outputs, WIDTH);
            weights.get(name + ".bias", outputs);
        });
        for (String owner : List.of("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output")) {
            weights.get(owner + ".LayerNorm.weight", WIDTH);
            weights.get(owner + ".LayerNorm.bias", WIDTH);
        }
        Safetensors.write(
                dir.resolve("model.safetensors"), weights.renamed(naming).arrays());
    }
}
