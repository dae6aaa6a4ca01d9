package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The new values that stand for old ones while a graph is copied, each node after its inputs. A value that was never
/// put stands for itself.
public final class Substitution {
    private final Map<Output, Output> values;

    /// An empty substitution.
    public Substitution() {
        this(0);
    }

    Substitution(int expectedValues) {
        values = HashMap.newHashMap(expectedValues);
    }

    /// Lets `replacement` stand for `old`.
    public void put(Output old, Output replacement) {
        if (old != replacement) {
            values.put(old, replacement);
        }
    }

    /// Lets `replacements` stand for the outputs of `old`.
    public void put(Node old, List<Output> replacements) {
        List<Output> outputs = old.outputs();
        if (outputs.size() != replacements.size()) {
            throw Problem.of("%s has %d outputs, but %d replace them", old, outputs.size(), replacements.size());
        }
        for (int i = 0; i < outputs.size(); i++) {
            put(outputs.get(i), replacements.get(i));
        }
    }

    /// What stands for `old`.
    public Output get(Output old) {
        return values.getOrDefault(old, old);
    }

    /// What stands for each of `old`; the same list if nothing differs.
    public List<Output> get(List<Output> old) {
        int count = old.size();
        if (count == 0 || values.isEmpty()) {
            return old;
        }
        if (count <= 2) {
            Output first = get(old.getFirst());
            Output last = count == 1 ? first : get(old.getLast());
            if (first == old.getFirst() && last == old.getLast()) {
                return old;
            }
            return count == 1 ? List.of(first) : List.of(first, last);
        }
        for (int i = 0; i < count; i++) {
            if (values.containsKey(old.get(i))) {
                return old.stream().map(this::get).toList();
            }
        }
        return old;
    }

    /// The ports, on the values that stand for theirs.
    public List<Model.Port> ports(List<Model.Port> old) {
        var ports = new ArrayList<Model.Port>(old.size());
        old.forEach(port -> ports.add(new Model.Port(port.name(), get(port.value()))));
        return ports;
    }

    /// The nodes that stand for those of `old`.
    public List<Node> nodes(List<Node> old) {
        return old.stream().map(node -> get(node.output()).node()).toList();
    }

    /// `model` with its outputs and sinks substituted, and with `inputs`. The same model if nothing differs.
    public Model applyTo(Model model, List<Model.Port> inputs) {
        if (values.isEmpty() && inputs.equals(model.inputs())) {
            return model;
        }
        return Model.of(model.name(), inputs, ports(model.outputs()), nodes(model.sinks()), model.info());
    }
}
