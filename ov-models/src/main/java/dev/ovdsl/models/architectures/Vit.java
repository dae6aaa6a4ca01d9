package dev.ovdsl.models.architectures;

import static dev.ovdsl.dsl.layers.Attention.attend;
import static dev.ovdsl.dsl.layers.Attention.mergeHeads;
import static dev.ovdsl.dsl.layers.Attention.splitHeads;
import static dev.ovdsl.dsl.layers.Dense.linear;
import static dev.ovdsl.dsl.layers.Dense.linearTogether;
import static dev.ovdsl.dsl.layers.Norms.layerNorm;
import static dev.ovdsl.ops.ElementType.F32;

import com.google.common.primitives.Longs;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.layers.Conv;
import dev.ovdsl.dsl.layers.Kernel;
import dev.ovdsl.ops.Shape;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/// The Vision Transformer (Dosovitskiy et al., 2020), as a classifier or without its head.
public final class Vit {
    private final int width;
    private final int heads;
    private final int headWidth;
    private final int inner;
    private final double epsilon;
    private final boolean qkvBias;
    private final UnaryOperator<Tensor> activation;
    private final List<Integer> image;
    private final List<Integer> patch;

    private Vit(Config config) {
        config.requireClass("ViTForImageClassification", "ViTModel");
        config.refuse("pruned_heads");
        width = config.size("hidden_size", 768);
        heads = config.size("num_attention_heads", 12);
        headWidth = config.size("head_dim", width / heads);
        inner = config.size("intermediate_size", 3072);
        epsilon = config.number("layer_norm_eps", 1e-12);
        qkvBias = config.flag("qkv_bias", true);
        activation = config.activation("hidden_act", "gelu");
        image = heightAndWidth(config, "image_size", 224);
        patch = heightAndWidth(config, "patch_size", 16);
    }

    /// Builds the model of a checkpoint; see [Architecture].
    public static void build(Graph g, Source source) {
        new Vit(source.config()).build(g, source.config(), source.openWeights());
    }

    private void build(Graph g, Config config, Weights all) {
        Weights weights = all.has("embeddings.cls_token") ? all : all.at("vit");
        boolean classifies =
                all.has("classifier.weight") || config.texts("architectures").contains("ViTForImageClassification");
        int layers = config.size("num_hidden_layers", 12);

        Tensor x = g.input("pixel_values", F32, Shape.of("batch", config.size("num_channels", 3), image));
        try (var _ = g.scope("embeddings")) {
            x = embed(x, weights.at("embeddings"));
        }
        for (int i = 0; i < layers; i++) {
            try (var _ = g.scope("layer" + i)) {
                // A classifier reads only the class token, so its last layer computes no other.
                UnaryOperator<Tensor> wanted = classifies && i == layers - 1 ? t -> t.get("..., :1, :") : t -> t;
                x = layer(x, weights.at("encoder.layer").at(i), wanted);
            }
        }
        x = layerNorm(x, weights.at("layernorm"), epsilon);
        if (classifies) {
            g.output("logits", linear(x.squeeze(1), all.at("classifier"), -1));
        } else {
            g.output("last_hidden_state", x);
        }
    }

    private Tensor embed(Tensor pixels, Weights weights) {
        long[] size = Longs.toArray(patch);
        Tensor grid =
                Conv.of(width, Kernel.of(size).stride(size)).apply(pixels, weights.at("patch_embeddings.projection"));
        Tensor classToken = weights.get("cls_token", 1, 1, width).broadcastTo(pixels.size("batch"), 1, width);
        Tensor tokens = Tensor.concat(List.of(classToken, grid.flatten(2, 3).swapAxes(1, 2)), 1);
        return tokens.add(
                weights.get("position_embeddings", 1, tokens.shape().dim(1).value(), width));
    }

    private Tensor layer(Tensor x, Weights weights, UnaryOperator<Tensor> wanted) {
        Weights self = weights.at("attention.attention");
        Tensor projected = linearTogether(
                layerNorm(x, weights.at("layernorm_before"), epsilon),
                List.of(self.at("query"), self.at("key"), self.at("value")),
                Collections.nCopies(3, heads * headWidth),
                qkvBias);
        List<Tensor> qkv = projected.split(3, -1).stream()
                .map(part -> splitHeads(part, heads))
                .toList();
        Tensor attended = mergeHeads(attend(wanted.apply(qkv.get(0)), qkv.get(1), qkv.get(2)));
        Tensor mixed =
                linear(attended, weights.at("attention.output.dense"), width).add(wanted.apply(x));

        Tensor expanded = linear(
                layerNorm(mixed, weights.at("layernorm_after"), epsilon), weights.at("intermediate.dense"), inner);
        return linear(activation.apply(expanded), weights.at("output.dense"), width)
                .add(mixed);
    }

    private static List<Integer> heightAndWidth(Config config, String key, int fallback) {
        List<Integer> sizes = config.sizes(key, fallback);
        if (sizes.isEmpty() || sizes.size() > 2) {
            throw config.refusal(key + " must be one number or two, not " + sizes);
        }
        return List.of(sizes.getFirst(), sizes.getLast());
    }
}
