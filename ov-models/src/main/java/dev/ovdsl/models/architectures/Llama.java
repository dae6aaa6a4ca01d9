package dev.ovdsl.models.architectures;

import static dev.ovdsl.dsl.layers.Attention.mergeHeads;
import static dev.ovdsl.dsl.layers.Attention.splitHeads;
import static dev.ovdsl.dsl.layers.Dense.embedding;
import static dev.ovdsl.dsl.layers.Dense.linear;
import static dev.ovdsl.dsl.layers.Dense.linearNoBias;
import static dev.ovdsl.dsl.layers.Dense.linearTogether;
import static dev.ovdsl.dsl.layers.Norms.rmsNorm;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.layers.KvCache;
import dev.ovdsl.dsl.layers.Rotary;
import dev.ovdsl.ops.Dim;
import java.util.List;
import java.util.function.UnaryOperator;

/// Llama (Touvron et al., 2023) and its kin, such as SmolLM2, as a language model with a cache.
public final class Llama {
    private final int width;
    private final int heads;
    private final int keyHeads;
    private final int headWidth;
    private final int inner;
    private final double epsilon;
    private final boolean attentionBias;
    private final boolean mlpBias;
    private final UnaryOperator<Tensor> activation;
    private final Rotary rotary;

    private Llama(Config config) {
        config.requireClass("LlamaForCausalLM", "LLaMAForCausalLM", "LlamaModel");
        config.refuse("rope_interleaved");
        width = config.size("hidden_size", 4096);
        heads = config.size("num_attention_heads", 32);
        keyHeads = config.size("num_key_value_heads", heads);
        headWidth = config.size("head_dim", width / heads);
        inner = config.size("intermediate_size", 11008);
        epsilon = config.number("rms_norm_eps", 1e-6);
        attentionBias = config.flag("attention_bias", false);
        mlpBias = config.flag("mlp_bias", false);
        activation = config.activation("hidden_act", "silu");
        rotary = RotarySettings.read(config, headWidth);
        if (heads % keyHeads != 0) {
            throw config.refusal("num_key_value_heads does not divide num_attention_heads");
        }
    }

    /// Builds the model of a checkpoint; see [Architecture].
    public static void build(Graph g, Source source) {
        new Llama(source.config()).build(g, source.config(), source.openWeights());
    }

    private void build(Graph g, Config config, Weights all) {
        Weights weights = all.has("norm.weight") ? all : all.at("model");
        Weights table = weights.at("embed_tokens");
        boolean tied = config.flag("tie_word_embeddings", false);
        int vocabulary = config.size("vocab_size", 32000);

        Decoder text = Decoder.declare(g, Dim.UNBOUNDED);
        Rotary.Angles angles = rotary.at(text.positions());
        Tensor x = embedding(text.ids(), Decoder.orTied(table, all.at("lm_head"), tied), vocabulary, width);
        for (int i = 0; i < config.size("num_hidden_layers", 32); i++) {
            try (var _ = g.scope("layer" + i)) {
                Weights layer = weights.at("layers").at(i);
                x = x.add(attention(
                        rmsNorm(x, layer.at("input_layernorm"), epsilon), layer.at("self_attn"), angles, text.cache()));
                x = x.add(mlp(rmsNorm(x, layer.at("post_attention_layernorm"), epsilon), layer.at("mlp")));
            }
        }
        try (var _ = g.scope("head")) {
            x = rmsNorm(x, weights.at("norm"), epsilon);
            g.output("logits", linearNoBias(x, Decoder.orTied(all.at("lm_head"), table, tied), vocabulary));
        }
    }

    private Tensor attention(Tensor x, Weights weights, Rotary.Angles angles, KvCache cache) {
        Tensor qkv = linearTogether(
                x,
                List.of(weights.at("q_proj"), weights.at("k_proj"), weights.at("v_proj")),
                List.of(heads * headWidth, keyHeads * headWidth, keyHeads * headWidth),
                attentionBias);
        // Queries and keys turn in one step.
        List<Tensor> parts = splitHeads(qkv, heads + 2 * keyHeads).split(List.of(heads + keyHeads, keyHeads), 1);
        List<Tensor> turned = angles.turn(parts.get(0)).split(List.of(heads, keyHeads), 1);
        Tensor attended = cache.attend(turned.get(0), turned.get(1), parts.get(1));
        return project(mergeHeads(attended), weights.at("o_proj"), attentionBias);
    }

    private Tensor mlp(Tensor x, Weights weights) {
        List<Weights> both = List.of(weights.at("gate_proj"), weights.at("up_proj"));
        List<Tensor> gateAndUp =
                linearTogether(x, both, List.of(inner, inner), mlpBias).split(List.of(inner, inner), -1);
        return project(activation.apply(gateAndUp.get(0)).mul(gateAndUp.get(1)), weights.at("down_proj"), mlpBias);
    }

    private Tensor project(Tensor x, Weights weights, boolean bias) {
        return bias ? linear(x, weights, width) : linearNoBias(x, weights, width);
    }
}
