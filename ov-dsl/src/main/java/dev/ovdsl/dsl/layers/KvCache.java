package dev.ovdsl.dsl.layers;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Variable;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.control.ReadValue;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.matrix.ScaledDotProductAttention;
import dev.ovdsl.ops.opset.shape.Concat;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Causal attention whose keys and values stay in the model's state, so that a call need only bring the new tokens.
///
/// One cache serves all layers of a decoder, each with one call of `attend`. It has the form that the CPU fuses into
/// one node a layer, and that OpenVINO GenAI turns into paged attention.
public final class KvCache {
    private static final Pattern VARIABLE = Pattern.compile("(.*/)?past_key_values\\.\\d+\\.(key|value)");

    private final Graph graph;
    private final Operand real;
    private final Operand beams;
    private @Nullable Mask mask;
    private int layers;

    /// One call of `attend` in a finished model: what it and its cache were given, and what it gave.
    public record Use(Output query, Output key, Output value, Output real, double scale, Output result) {}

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

    /// The calls of `attend` that `model` was built with, in order. Other programs' caches are not among them, since
    /// their attention may be of another kind, such as a sliding window.
    public static List<Use> uses(Model model) {
        var uses = new ArrayList<Use>();
        for (Node node : model.nodes()) {
            if (node.op() instanceof ScaledDotProductAttention op && op.scale() != null && op.attentionMask() != null) {
                Output key = appended(Attention.unrepeated(op.key()));
                Output value = appended(Attention.unrepeated(op.value()));
                Output real = Mask.realOfDecoding(op.attentionMask());
                NdArray scale = op.scale().constant();
                if (key != null && value != null && real != null && scale != null) {
                    uses.add(new Use(op.query(), key, value, real, scale.getDouble(0), node.output()));
                }
            }
        }
        return uses;
    }

    /// The entries that [#append] was given to make `all`; null if it did not make it.
    private static @Nullable Output appended(Output all) {
        return all.node().op() instanceof Concat(List<Output> parts, int _)
                        && parts.size() == 2
                        && parts.getFirst().node().op() instanceof Gather reordered
                        && reordered.data().node().op() instanceof ReadValue past
                        && VARIABLE.matcher(past.variableId()).matches()
                ? parts.getLast()
                : null;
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
