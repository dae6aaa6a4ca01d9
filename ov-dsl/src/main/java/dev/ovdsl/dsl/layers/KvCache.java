package dev.ovdsl.dsl.layers;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Variable;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Causal attention whose keys and values stay in the model's state, so that a call need only bring the new tokens.
///
/// One cache serves all layers of a decoder, each with one call of `attend`. It has the form that the CPU fuses into
/// one node a layer, and that OpenVINO GenAI turns into paged attention.
public final class KvCache {
    private final Graph graph;
    private final Operand real;
    private final Operand beams;
    private @Nullable Mask mask;
    private int layers;

    /// A cache that starts empty.
    ///
    /// @param real `[batch, past and new tokens]`, zero at padding. What attention gives at padding means nothing
    /// @param beams i32 `[batch]`: for each row, the row of the last call that it goes on from
    public KvCache(Graph graph, Operand real, Operand beams) {
        this.graph = graph;
        this.real = real;
        this.beams = beams;
    }

    /// Stores the new keys and values, and attends to all so far, as [Attention] does.
    public Tensor attend(Operand query, Operand key, Operand value) {
        return attend(query, key, value, Attention.usualScale(query));
    }

    /// With the scores multiplied by `scale`.
    public Tensor attend(Operand query, Operand key, Operand value, double scale) {
        Variable keys = declare("key", Tensor.of(key));
        Variable values = declare("value", Tensor.of(value));
        layers++;
        if (mask == null) {
            // Counted from the cache, so that a padding mask of another length is an error.
            Tensor tokens = Tensor.of(query).size(2);
            mask = Mask.decoding(tokens, keys.read().size(2).add(tokens), real);
        }
        return Attention.attend(query, append(keys, key), append(values, value), mask, scale);
    }

    private Variable declare(String kind, Tensor entry) {
        long heads = Attention.known(entry, 1);
        long features = Attention.known(entry, 3);
        Tensor empty = Tensor.zeros(entry.type(), Tensor.of(beams).size(0), heads, 0, features);
        return graph.variable("past_key_values." + layers + "." + kind, empty, Shape.of(-1, heads, -1, features));
    }

    private Tensor append(Variable past, Operand entries) {
        return past.assign(Tensor.concat(List.of(past.read().gather(beams, 0), entries), 2));
    }
}
