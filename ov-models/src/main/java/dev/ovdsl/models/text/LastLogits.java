package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.Topology;
import dev.ovdsl.ops.edit.Editor;
import dev.ovdsl.ops.opset.control.ReadValue;
import dev.ovdsl.ops.opset.shape.ReshapingOp;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Makes a language model score the last position alone.
final class LastLogits {
    static final String LOGITS = "logits";

    private static final List<String> INPUTS = List.of("input_ids", "attention_mask", "position_ids", "beam_idx");

    private LastLogits() {}

    /// `model` with `logits` of f32 `[batch, vocabulary]`.
    static Model of(Model model) {
        List<String> inputs = model.inputs().stream().map(Model.Port::name).toList();
        Problem.require(
                Set.copyOf(inputs).equals(Set.copyOf(INPUTS)) && !model.sinks().isEmpty(),
                "%s is not a language model with a cache: its inputs are %s, not %s with state",
                model.name(),
                inputs,
                INPUTS);
        return Editor.of(model)
                .keepOutputs(LOGITS)
                .replace(waist(model), states -> Tensor.of(states).get(":, -1:"))
                .changeOutput(LOGITS, all -> Tensor.of(all).gather(-1, 1).cast(F32))
                .build();
    }

    /// The earliest `[batch, tokens, features]` that the logits alone follow from, and the cache does not. What comes
    /// after it treats each token by itself, or else a text could not be read a token at a time.
    private static Output waist(Model model) {
        Set<Node> cached = new HashSet<>(Topology.sort(model.sinks()));
        Set<Node> varying = new HashSet<>();
        for (Node node : model.nodes()) {
            if (node.op() instanceof Parameter
                    || node.op() instanceof ReadValue
                    || node.inputs().stream().anyMatch(input -> varying.contains(input.node()))) {
                varying.add(node);
            }
        }
        Output waist = model.output(LOGITS).value();
        Dim tokens = waist.shape().dim(1);
        Set<Node> open = new HashSet<>(Set.of(waist.node()));
        for (Node node : model.nodes().reversed()) {
            if (!open.remove(node)) {
                continue;
            }
            if (cached.contains(node) || node.op() instanceof BuildOnly || node.op() instanceof ReshapingOp) {
                break;
            }
            Shape shape = node.output().shape();
            if (open.isEmpty()
                    && node.outputs().size() == 1
                    && shape.canHaveRank(3)
                    && shape.dim(1).equals(tokens)) {
                waist = node.output();
            }
            node.inputs().stream().map(Output::node).filter(varying::contains).forEach(open::add);
        }
        return waist;
    }
}
