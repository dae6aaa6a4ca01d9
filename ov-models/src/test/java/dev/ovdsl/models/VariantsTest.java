package dev.ovdsl.models;

import static dev.ovdsl.models.ReferenceModelsTest.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.pass.Passes;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Variants of each architecture give what transformers gave, however they are spelled, or are refused by name. */
class VariantsTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "llama",
                "llama-3-bf16",
                "llama-biases",
                "gpt2",
                "gpt2-options",
                "resnet",
                "resnet-basic",
                "resnet-early-strides",
                "vit",
                "vit-no-qkv-bias"
            })
    void matchesTransformers(String variant) {
        check(Tiny.model(variant), variant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            llama        | 'rope_parameters': null, 'head_dim': null, 'num_key_value_heads': null, 'architectures': null
            llama-biases | 'rope_parameters': null, 'rope_theta': 100, 'rope_scaling': {'type': 'linear', 'factor': 3}
            llama-3-bf16 | 'rope_parameters': null, 'rope_theta': 500, 'rope_scaling': {'rope_type': 'llama3', \
            'factor': 8, 'low_freq_factor': 1, 'high_freq_factor': 4, 'original_max_position_embeddings': 48}
            gpt2         | 'tie_word_embeddings': null, 'scale_attn_weights': null
            """)
    void olderSpellingsMeanTheSame(String variant, String changes) {
        check(Models.load(Tiny.edited(variant, dir, changes)), variant);
    }

    @ParameterizedTest
    @CsvSource({
        "llama, model., ''",
        "gpt2, transformer., ''",
        "llama-3-bf16, model.embed_tokens, lm_head",
        "resnet, resnet., ''",
        "vit, vit., ''"
    })
    void weightsMayBeShardedAndNamedOtherwise(String variant, String usual, String other) throws IOException {
        Files.copy(Tiny.folder(variant).resolve("config.json"), dir.resolve("config.json"));
        var index = new StringJoiner(",", "{\"weight_map\": {", "}}");
        List<Map<String, NdArray>> shards = List.of(new HashMap<>(), new HashMap<>());
        Safetensors.read(Tiny.folder(variant)).forEach((name, array) -> {
            int shard = name.hashCode() & 1;
            shards.get(shard).put(name.replace(usual, other), array);
            index.add("\"%s\": \"%d.safetensors\"".formatted(name.replace(usual, other), shard));
        });
        Safetensors.write(dir.resolve("0.safetensors"), shards.get(0));
        Safetensors.write(dir.resolve("1.safetensors"), shards.get(1));
        Files.writeString(dir.resolve(Safetensors.INDEX), index.toString());
        check(Models.load(dir.toString()), variant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            llama        | 'rope_parameters': {'rope_type': 'yarn'}            | rope_type "yarn" is not supported
            llama        | 'rope_scaling': {'type': 'dynamic', 'factor': 2}    | type "dynamic" is not supported
            llama        | 'rope_scaling': {'type': 'linear'}                  | factor is missing
            llama        | 'partial_rotary_factor': 0.5                        | partial_rotary_factor
            llama        | 'rope_interleaved': true                            | rope_interleaved
            llama        | 'num_key_value_heads': 3                            | num_key_value_heads
            llama        | 'architectures': ['LlamaForSequenceClassification'] | LlamaForSequenceClassification
            llama        | 'quantization_config': {'bits': 4}                  | quantization_config
            llama        | 'intermediate_size': 13                             | mlp.gate_proj.weight
            llama-3-bf16 | 'tie_word_embeddings': false                        | lm_head.weight
            gpt2         | 'add_cross_attention': true                         | add_cross_attention
            gpt2         | 'activation_function': 'prelu'                      | prelu
            resnet       | 'layer_type': 'preactivation'                       | preactivation
            resnet       | 'depths': [1]                                       | depths
            vit          | 'architectures': ['ViTForMaskedImageModeling']      | ViTForMaskedImageModeling
            vit          | 'image_size': 12                                    | position_embeddings
            """)
    void whatCannotBeBuiltIsRefusedByName(String variant, String changes, String words) {
        String folder = Tiny.edited(variant, dir, changes);
        assertThatThrownBy(() -> Models.load(folder))
                .isInstanceOf(OvException.class)
                .hasMessageContaining(words);
    }

    private static void check(Model model, String variant) {
        assertThat(Passes.forCpu(model)).as("what the CPU is given").isSameAs(model);
        Safetensors expected = Tiny.expected(variant);
        NdArray ids = expected.get("input/input_ids");
        Map<String, NdArray> inputs =
                ids == null ? Map.of("pixel_values", expected.get("input/pixel_values")) : Tiny.step(ids, 0);
        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            compiled.run(inputs).forEach((name, found) -> assertClose(found, expected.get("output/" + name)));
        }
    }
}
