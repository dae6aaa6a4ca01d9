package dev.ovdsl.models.architectures;

import static dev.ovdsl.dsl.layers.Attention.mergeHeads;
import static dev.ovdsl.dsl.layers.Attention.splitHeads;
import static dev.ovdsl.dsl.layers.Dense.embedding;
import static dev.ovdsl.dsl.layers.Dense.linearNoBias;
import static dev.ovdsl.dsl.layers.Norms.layerNorm;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.layers.KvCache;
import java.util.List;
import java.util.function.UnaryOperator;

/// GPT-2 (Radford et al., 2019) as a language model with a cache.
public final class Gpt2 {
    private final int width;
    private final int heads;
    private final int inner;
    private final double epsilon;
    private final double scale;
    private final boolean scaleByDepth;
    private final UnaryOperator<Tensor> activation;

    private Gpt2(Config config) {
        config.requireClass("GPT2LMHeadModel", "GPT2Model");
        config.refuse("add_cross_attention", "pruned_heads");
        width = config.size("hidden_size", config.size("n_embd", 768));
        heads = config.size("num_attention_heads", config.size("n_head", 12));
        inner = config.size("n_inner", 4 * width);
        epsilon = config.number("layer_norm_epsilon", 1e-5);
        scale = config.flag("scale_attn_weights", true) ? Math.sqrt((double) heads / width) : 1;
        scaleByDepth = config.flag("scale_attn_by_inverse_layer_idx", false);
        activation = config.activation("activation_function", "gelu_new");
        if (width % heads != 0) {
            throw config.refusal("n_head does not divide n_embd");
        }
    }

    /// Builds the model of a checkpoint; see [Architecture].
    public static void build(Graph g, Source source) {
        new Gpt2(source.config()).build(g, source.config(), source.openWeights());
    }

    private void build(Graph g, Config config, Weights all) {
        Weights weights = all.has("wpe.weight") ? all : all.at("transformer");
        Weights table = weights.at("wte");
        boolean tied = config.flag("tie_word_embeddings", true);
        int vocabulary = config.size("vocab_size", 50257);
        int positions = config.size("max_position_embeddings", config.size("n_positions", 1024));

        Decoder text = Decoder.declare(g, positions);
        Tensor x = embedding(text.ids(), Decoder.orTied(table, all.at("lm_head"), tied), vocabulary, width)
                .add(embedding(text.positions(), weights.at("wpe"), positions, width));
        for (int i = 0; i < config.size("num_hidden_layers", config.size("n_layer", 12)); i++) {
            try (var _ = g.scope("layer" + i)) {
                Weights layer = weights.at("h").at(i);
                x = x.add(attention(layerNorm(x, layer.at("ln_1"), epsilon), layer.at("attn"), text.cache(), i + 1));
                x = x.add(mlp(layerNorm(x, layer.at("ln_2"), epsilon), layer.at("mlp")));
            }
        }
        try (var _ = g.scope("head")) {
            x = layerNorm(x, weights.at("ln_f"), epsilon);
            g.output("logits", linearNoBias(x, Decoder.orTied(all.at("lm_head"), table, tied), vocabulary));
        }
    }

    private Tensor attention(Tensor x, Weights weights, KvCache cache, int depth) {
        List<Tensor> qkv = splitHeads(dense(x, weights.at("c_attn"), width, 3 * width), 3 * heads)
                .split(3, 1);
        Tensor attended = cache.attend(qkv.get(0), qkv.get(1), qkv.get(2), scaleByDepth ? scale / depth : scale);
        return dense(mergeHeads(attended), weights.at("c_proj"), width, width);
    }

    private Tensor mlp(Tensor x, Weights weights) {
        return dense(activation.apply(dense(x, weights.at("c_fc"), width, inner)), weights.at("c_proj"), inner, width);
    }

    /// GPT-2 stores its matrices as `[inputs, outputs]`.
    private static Tensor dense(Tensor x, Weights weights, int inputs, int outputs) {
        return x.matmul(weights.get("weight", inputs, outputs)).add(weights.get("bias", outputs));
    }
}
