package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.activation.ActivationOps.softmax;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.layers.KvCache;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.edit.Editor;
import dev.ovdsl.ops.edit.Sizes;
import dev.ovdsl.ops.opset.control.ControlOps;
import dev.ovdsl.ops.opset.control.Variables;
import dev.ovdsl.ops.opset.matrix.MatrixOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Turns the state of a [KvCache] into inputs and an output, for one text at a time.
///
/// | Port | Shape | Holds |
/// |---|---|---|
/// | `past0`, `past1`, ... | `[1, heads, room, features]` | each layer's earlier keys, then its values |
/// | `bias` | `[1, 1, tokens, room + tokens]` | what attention adds to its scores |
/// | `entries`, an output | `[1, all heads, tokens, features]` | the new keys and values, in that order |
final class CachePorts {
    static final String BIAS = "bias";
    static final String ENTRIES = "entries";

    private final Editor editor;
    private final Tensor bias;
    private final List<Tensor> entries = new ArrayList<>();

    private CachePorts(Model model) {
        editor = Editor.of(model);
        bias = Tensor.of(editor.newInput(BIAS, F32, Shape.of(1, 1, "tokens", -1)));
    }

    /// The name of the input for a layer's keys or values.
    static String past(int part) {
        return "past" + part;
    }

    /// The model without state; null unless all of its state is a [KvCache] of f32 with layers of one shape, which
    /// hides only what `attention_mask` does.
    static @Nullable Model lift(Model model) {
        List<KvCache.Use> uses = KvCache.uses(model);
        Output real = model.input("attention_mask").value();
        long kinds = uses.stream()
                .flatMap(use -> Stream.of(use.key(), use.value()))
                .map(Output::tensorType)
                .distinct()
                .count();
        if (kinds != 1
                || uses.getFirst().key().type() != F32
                || !uses.stream().allMatch(use -> use.scale() > 0 && use.real().equals(real))
                || !Sizes.names(model).containsAll(List.of("batch", "tokens"))) {
            return null;
        }
        var ports = new CachePorts(model);
        uses.forEach(use -> ports.editor.replace(use.result(), _ -> ports.attend(use)));
        Model lifted = Sizes.fix(
                ports.editor.addOutput(ENTRIES, Tensor.concat(ports.entries, 1)).build(), "batch=1");
        return lifted.sinks().isEmpty() ? without(lifted, Set.of("attention_mask", "beam_idx")) : null;
    }

    /// A lifted model for calls of one token.
    ///
    /// The CPU leaves 16-bit weights narrow, which nearly halves such a call, only in what it takes for a language
    /// model: one with state and an attention op. So this gets a token one of each. On a single thread the CPU
    /// fails to compile attention to one constant.
    static Model forOneToken(Model lifted) {
        Model model = Sizes.fix(lifted, "tokens=1");
        Output state = Variables.readValue(Constant.of(NdArray.allocate(F32, 1, 2, 2)), "unused");
        Output sink = ControlOps.assign(MatrixOps.scaledDotProductAttention(state, state, state), "unused");
        return Model.of(model.name(), model.inputs(), model.outputs(), List.of(sink.node()), model.info());
    }

    /// Plain ops, which the CPU joins into one kernel; it would move a scale that came before the bias out of that.
    /// The query heads that share a key head are rows of one matrix.
    private Tensor attend(KvCache.Use use) {
        Tensor query = Tensor.of(editor.value(use.query()));
        Tensor keys = append(use.key());
        Tensor values = append(use.value());
        long heads = query.shape().dim(1).value();
        long keyHeads = keys.shape().dim(1).value();
        long features = keys.shape().dim(3).value();
        Tensor rows = query.reshape(1, keyHeads, -1, features);
        Tensor scores = Tensor.of(MatrixOps.matMul(rows, keys, options -> options.transposeB(true)))
                .add(bias.tile(1, 1, heads / keyHeads, 1))
                .mul(use.scale());
        return Tensor.of(softmax(scores, options -> options.axis(3)))
                .matmul(values)
                .reshape(1, heads, -1, features)
                .expectShape(query.shape());
    }

    private Tensor append(Output fresh) {
        Shape shape = Shape.of(1, fresh.shape().dim(1), "room", fresh.shape().dim(3));
        Output past = editor.newInput(past(entries.size()), F32, shape);
        entries.add(Tensor.of(editor.value(fresh)));
        return Tensor.concat(List.of(past, entries.getLast()), 2);
    }

    /// Null if the model still reads one of the inputs.
    private static @Nullable Model without(Model model, Set<String> names) {
        List<Output> unwanted =
                names.stream().map(name -> model.input(name).value()).toList();
        if (model.nodes().stream().anyMatch(node -> !Collections.disjoint(node.inputs(), unwanted))) {
            return null;
        }
        List<Model.Port> inputs = model.inputs().stream()
                .filter(input -> !names.contains(input.name()))
                .toList();
        return Model.of(model.name(), inputs, model.outputs(), List.of(), model.info());
    }
}
