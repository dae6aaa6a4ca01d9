package dev.ovdsl.models.architectures;

import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.layers.KvCache;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Shape;

/// The ports of a language model that OpenVINO GenAI and Model Server expect, with the cache behind them.
///
/// @param ids the new tokens, `[batch, tokens]`
/// @param positions their places in the text, not counting padding
public record Decoder(Tensor ids, Tensor positions, KvCache cache) {
    /// Declares `input_ids`, `attention_mask`, `position_ids` and `beam_idx`. Past and new tokens together, the size
    /// `total`, may be at most `longest`, which may be [Dim#UNBOUNDED].
    public static Decoder declare(Graph g, long longest) {
        Tensor ids = g.input("input_ids", I64, Shape.of("batch", "tokens"));
        Tensor mask = g.input(
                "attention_mask", I64, Shape.of("batch", Dim.between(0, longest).withName("total")));
        Tensor positions = g.input("position_ids", I64, Shape.of("batch", "tokens"));
        Tensor beams = g.input("beam_idx", I32, Shape.of("batch"));
        return new Decoder(ids, positions, new KvCache(g, mask, beams));
    }

    /// Where a table that both ends share is found. A checkpoint may have stored it under the name of either.
    static Weights orTied(Weights own, Weights other, boolean tied) {
        return tied && !own.has("weight") && other.has("weight") ? other : own;
    }
}
