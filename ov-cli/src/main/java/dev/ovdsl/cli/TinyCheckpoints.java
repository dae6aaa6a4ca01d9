package dev.ovdsl.cli;

import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/// Writes checkpoints with one narrow layer and random weights, for [Training].
final class TinyCheckpoints {
    private static final int WIDTH = 32;
    private static final String SIZES = """
            "hidden_size": 32, "intermediate_size": 32, "vocab_size": 32, "max_position_embeddings": 32,
            "type_vocab_size": 32, "num_attention_heads": 2, "num_hidden_layers": 1""";
    private static final String MODULES = """
            [{"type": "sentence_transformers.models.Transformer", "path": ""},
             {"type": "sentence_transformers.models.Pooling", "path": "pooling"},
             {"type": "sentence_transformers.models.Normalize", "path": "normalize"}]""";

    private final Map<String, NdArray> weights = new HashMap<>();
    private final Random random = new Random(0);

    private TinyCheckpoints() {}

    static void writeBert(Path folder) throws IOException {
        var bert = new TinyCheckpoints();
        bert.matrices("embeddings.", "word_embeddings", "token_type_embeddings", "position_embeddings");
        bert.matrices("encoder.layer.0.attention.", "self.query", "self.key", "self.value", "output.dense");
        bert.matrices("encoder.layer.0.", "intermediate.dense", "output.dense");
        bert.norms("embeddings.", "LayerNorm");
        bert.norms("encoder.layer.0.", "attention.output.LayerNorm", "output.LayerNorm");
        for (String name : List.copyOf(bert.weights.keySet())) {
            bert.add(name.replace(".weight", ".bias"), WIDTH);
        }
        bert.write(folder, "bert");
        Files.writeString(folder.resolve("modules.json"), MODULES);
        Path pooling = Files.createDirectory(folder.resolve("pooling"));
        Files.writeString(pooling.resolve("config.json"), "{\"pooling_mode_mean_tokens\": true}");
    }

    static void writeLlama(Path folder) throws IOException {
        var llama = new TinyCheckpoints();
        llama.matrices("", "model.embed_tokens", "lm_head");
        llama.matrices("model.layers.0.self_attn.", "q_proj", "k_proj", "v_proj", "o_proj");
        llama.matrices("model.layers.0.mlp.", "gate_proj", "up_proj", "down_proj");
        llama.norms("model.", "norm", "layers.0.input_layernorm", "layers.0.post_attention_layernorm");
        llama.write(folder, "llama");
    }

    private void matrices(String prefix, String... names) {
        List.of(names).forEach(name -> add(prefix + name + ".weight", WIDTH, WIDTH));
    }

    private void norms(String prefix, String... names) {
        List.of(names).forEach(name -> add(prefix + name + ".weight", WIDTH));
    }

    private void add(String name, long... shape) {
        weights.put(
                name,
                NdArray.of(
                        ElementType.F32,
                        random.doubles(Shape.ofSizes(shape).elements().value()).toArray(),
                        shape));
    }

    private void write(Path folder, String type) throws IOException {
        Safetensors.write(folder.resolve(Safetensors.FILE), weights);
        Files.writeString(folder.resolve("config.json"), "{\"model_type\": \"" + type + "\", " + SIZES + "}");
    }
}
