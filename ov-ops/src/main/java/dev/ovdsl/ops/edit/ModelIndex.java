package dev.ovdsl.ops.edit;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Suggestions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// A model's nodes and values by name, and who uses each value. Nodes inside bodies are not listed.
public final class ModelIndex {
    private final Model model;
    private final Map<String, List<Node>> nodesByName = new HashMap<>();
    private final Map<String, Output> valuesByName = new HashMap<>();
    private final Map<Output, List<Use>> uses = new HashMap<>();

    /// One place where a value is used: input number `input` of `node`.
    public record Use(Node node, int input) {}

    private ModelIndex(Model model) {
        this.model = model;
        model.inputs().forEach(port -> valuesByName.put(port.name(), port.value()));
        model.outputs().forEach(port -> valuesByName.put(port.name(), port.value()));
        model.nodes().forEach(this::add);
    }

    /// Indexes `model`.
    public static ModelIndex of(Model model) {
        return new ModelIndex(model);
    }

    /// The nodes of one op, such as `MatMul.class`, each after its inputs.
    public List<Node> nodes(Class<? extends Operation> op) {
        return model.nodes().stream().filter(node -> op.isInstance(node.op())).toList();
    }

    /// The node with this name, given or automatic.
    public Node node(String name) {
        List<Node> found = nodesByName.get(name);
        if (found == null) {
            throw missing("node", name, nodesByName.keySet());
        }
        Problem.require(
                found.size() == 1,
                "The model \"%s\" has %d nodes called \"%s\"; pick one from its nodes()",
                model.name(),
                found.size(),
                name);
        return found.getFirst();
    }

    /// The value with this name: that of an input or an output, a tensor name, or a node's name. `top:1` is the second
    /// output of the node `top`.
    public Output value(String name) {
        Output tensor = valuesByName.get(name);
        if (tensor != null) {
            return tensor;
        }
        if (name == null || nodesByName.containsKey(name)) {
            return node(name).output();
        }
        int colon = name.lastIndexOf(':');
        String port = name.substring(colon + 1);
        if (colon > 0 && port.matches("[0-9]{1,9}")) {
            Node node = node(name.substring(0, colon));
            int index = Integer.parseInt(port);
            Problem.require(index < node.outputs().size(), "%s has no output %d", node, index);
            return node.outputs().get(index);
        }
        var known = new HashSet<>(valuesByName.keySet());
        known.addAll(nodesByName.keySet());
        throw missing("value or node", name, known);
    }

    /// Where nodes use `value`, in the model's order. Being an output of the model is no use.
    public List<Use> uses(Operand value) {
        model.nameOf(value.output().node()); // Refuses a value of another model.
        return Collections.unmodifiableList(uses.getOrDefault(value.output(), List.of()));
    }

    /// The nodes that use `value`, each once.
    public List<Node> consumers(Operand value) {
        return uses(value).stream().map(Use::node).distinct().toList();
    }

    private void add(Node node) {
        nodesByName.computeIfAbsent(model.nameOf(node), _ -> new ArrayList<>(1)).add(node);
        for (Output output : node.outputs()) {
            node.metadata().output(output.index()).names().forEach(name -> valuesByName.putIfAbsent(name, output));
        }
        for (int i = 0; i < node.inputs().size(); i++) {
            uses.computeIfAbsent(node.inputs().get(i), _ -> new ArrayList<>(2)).add(new Use(node, i));
        }
    }

    private Problem missing(String kind, String name, Set<String> known) {
        return Problem.of(
                "The model \"%s\" has no %s \"%s\".%s",
                model.name(), kind, name, Suggestions.didYouMean(String.valueOf(name), known));
    }
}
