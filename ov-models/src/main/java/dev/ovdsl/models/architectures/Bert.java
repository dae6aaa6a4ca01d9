package dev.ovdsl.models.architectures;

import static dev.ovdsl.dsl.layers.Dense.embedding;
import static dev.ovdsl.dsl.layers.Dense.linear;
import static dev.ovdsl.dsl.layers.Dense.linearTogether;
import static dev.ovdsl.dsl.layers.Norms.layerNorm;
import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Shape;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// BERT (Devlin et al., 2019) as an encoder, a sequence classifier or a sentence-transformers model.
public record Bert(int width, int heads, int inner, double epsilon, UnaryOperator<Tensor> activation) {
    /// Builds the model of a checkpoint; see [Architecture].
    public static void build(Graph g, Source source) {
        Config config = source.config();
        config.refuse("is_decoder", "add_cross_attention", "pruned_heads", "auto_map");
        config.choose("position_embedding_type", "absolute", Map.of("absolute", true));
        var bert = new Bert(
                config.size("hidden_size", 768),
                config.size("num_attention_heads", 12),
                config.size("intermediate_size", 3072),
                config.number("layer_norm_eps", 1e-12),
                config.activation("hidden_act", "gelu"));
        if (bert.width % bert.heads != 0) {
            throw config.refusal("num_attention_heads does not divide hidden_size");
        }
        bert.build(g, source, SentenceModules.read(source.checkpoint()));
    }

    private void build(Graph g, Source source, SentenceModules sentence) {
        Config config = source.config();
        Weights all = source.openWeights().renamed(Bert::modernName);
        Weights weights = all.has("embeddings.word_embeddings.weight") ? all : all.at("bert");
        int positions = config.size("max_position_embeddings", 512);
        Shape text = Shape.of("batch", Dim.between(0, positions).withName("tokens"));
        Tensor ids = g.input("input_ids", I64, text);
        Tensor mask = g.input("attention_mask", I64, text).notEqual(0);
        Tensor types = g.input("token_type_ids", I64, text);

        Tokens tokens;
        Tensor x;
        try (var _ = g.scope("embeddings")) {
            boolean oneText = String.valueOf(source.fixedSizes().get("batch")).equals("1");
            tokens = oneText || source.fixedSizes().containsKey("tokens")
                    ? new PaddedTokens(mask, heads)
                    : PackedTokens.of(mask, heads);
            Weights tables = weights.at("embeddings");
            x = embedding(tokens.pick(ids), tables.at("word_embeddings"), config.size("vocab_size", 30522), width)
                    .add(embedding(
                            tokens.pick(types),
                            tables.at("token_type_embeddings"),
                            config.size("type_vocab_size", 2),
                            width))
                    .add(embedding(tokens.positions(), tables.at("position_embeddings"), positions, width));
            x = layerNorm(x, tables.at("LayerNorm"), epsilon);
        }
        for (int i = 0; i < config.size("num_hidden_layers", 12); i++) {
            try (var _ = g.scope("layer" + i)) {
                x = layer(x, tokens, weights.at("encoder.layer").at(i));
            }
        }

        try (var _ = g.scope("head")) {
            Tensor states = tokens.spread(x);
            if (sentence.pools()) {
                g.output("sentence_embedding", sentence.apply(states, mask));
            } else if (config.texts("architectures").contains("BertForSequenceClassification")) {
                Tensor pooled = linear(states.get(":, 0"), weights.at("pooler.dense"), width)
                        .tanh();
                g.output("logits", linear(pooled, all.at("classifier"), -1));
            } else {
                g.output("last_hidden_state", mask.unsqueeze(-1).where(states, 0));
            }
        }
    }

    private Tensor layer(Tensor x, Tokens tokens, Weights weights) {
        Weights self = weights.at("attention.self");
        Tensor qkv = linearTogether(x, List.of(self.at("query"), self.at("key"), self.at("value")), width);
        Tensor attended = addAndNorm(x, tokens.attend(qkv), weights.at("attention.output"));
        Tensor expanded = activation.apply(linear(attended, weights.at("intermediate.dense"), inner));
        return addAndNorm(attended, expanded, weights.at("output"));
    }

    private Tensor addAndNorm(Tensor residual, Tensor x, Weights weights) {
        return layerNorm(linear(x, weights.at("dense"), width).add(residual), weights.at("LayerNorm"), epsilon);
    }

    /// Checkpoints converted from TensorFlow call a norm's weights gamma and beta.
    private static String modernName(String name) {
        return name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias");
    }
}
