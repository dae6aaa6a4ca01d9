package dev.ovdsl.ops.edit;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.Topology;
import dev.ovdsl.ops.pass.Labels;
import dev.ovdsl.ops.pass.LiveState;
import dev.ovdsl.ops.pass.Substitution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Collects changes to a model, which stays as it is, and builds the changed one.
///
///     Model edited = Editor.of(model)
///             .replace("encoder/Relu", value -> clamp(value, 0, 6))
///             .addOutput("hidden", "encoder/MatMul_2")
///             .build();
///
/// Names are looked up as [ModelIndex#value] does, in the model that editing began with. An editor is for one thread.
public final class Editor {
    private final Model model;
    private final Substitution freed = new Substitution();
    private final Set<Node> members;
    private final Splices splices;
    private final PortList inputs;
    private final PortList outputs;
    private @Nullable ModelIndex index;
    private boolean dropUnusedInputs;

    private Editor(Model model) {
        this.model = model;
        // Copies that belong to no graph: new nodes must not take their names in the graph that built the model.
        for (Node node : model.nodes()) {
            List<Output> sources = freed.get(node.inputs());
            if (node.graph() != null || !sources.equals(node.inputs())) {
                freed.put(node, node.with(sources, Map.of()).outputs());
            }
        }
        members = new HashSet<>(freed.nodes(model.nodes()));
        splices = new Splices();
        inputs = new PortList(model.name(), "input", freed.ports(model.inputs()));
        outputs = new PortList(model.name(), "output", freed.ports(model.outputs()));
    }

    /// Starts to edit `model`.
    public static Editor of(Model model) {
        return new Editor(model);
    }

    /// A value of the model, after the replacements so far, to build new nodes on.
    public Output value(String name) {
        if (index == null) {
            index = ModelIndex.of(model);
        }
        return value(index.value(name));
    }

    /// Like [#value(String)], for a value found by walking the model.
    public Output value(Operand original) {
        Problem.require(original != null, "An edit of the model \"%s\" was given null for a value", model.name());
        return splices.current(freed.get(original.output()));
    }

    /// Gives all users of a value, the model's outputs too, a function of it instead. The function runs at once, in
    /// the value's scope. Its result may have another type or shape, if what follows accepts that.
    public Editor replace(String name, Function<Output, ? extends Operand> change) {
        return replace(value(name), change);
    }

    /// Like [#replace(String, Function)], for a value found by walking the model.
    public Editor replace(Operand original, Function<Output, ? extends Operand> change) {
        Output old = own(original);
        try (var _ = old.node().scope().outsideBodies().enter()) {
            long before = Node.lastSerial();
            Output result = value(change.apply(old));
            if (result.node().serial() > before && old.node().outputs().size() == 1 && !isInput(old)) {
                result = Labels.handOver(old.node(), List.of(result), before).getFirst();
            }
            splices.add(old, result);
        }
        return this;
    }

    /// Adds the value called `valueName` as the last output.
    public Editor addOutput(String name, String valueName) {
        return addOutput(name, value(valueName));
    }

    /// Adds a value of the model, or one computed from such values, as the last output.
    public Editor addOutput(String name, Operand value) {
        outputs.add(new Model.Port(name, value(value)));
        return this;
    }

    /// Makes an output a function of what it was. Other users of that value are not affected.
    public Editor changeOutput(String name, Function<Output, ? extends Operand> change) {
        Output old = value(outputs.get(name));
        outputs.replace(name, List.of(new Model.Port(name, value(change.apply(old)))));
        return this;
    }

    /// Keeps these outputs alone, in this order.
    public Editor keepOutputs(String... names) {
        outputs.keep(List.of(names));
        return this;
    }

    /// Drops an output, and all that only it needs.
    public Editor removeOutput(String name) {
        outputs.replace(name, List.of());
        return this;
    }

    /// Renames an output.
    public Editor renameOutput(String name, String newName) {
        outputs.replace(name, List.of(new Model.Port(newName, outputs.get(name).value())));
        return this;
    }

    /// Declares a new last input, to be used in other edits.
    public Output newInput(String name, ElementType type, Shape shape) {
        Output input = parameter(name, type, shape);
        inputs.add(new Model.Port(name, input));
        return input;
    }

    /// Gives an input another type and shape. `adapt` computes from the new input what the model took before.
    public Editor changeInput(String name, ElementType type, Shape shape, Function<Output, ? extends Operand> adapt) {
        Output input = parameter(name, type, shape);
        return swapInput(name, List.of(new Model.Port(name, input)), adapt.apply(input));
    }

    /// Drops an input, and uses `value` in its place: a constant, or something computed from other inputs.
    public Editor replaceInput(String name, Operand value) {
        return swapInput(name, List.of(), value);
    }

    /// Renames an input.
    public Editor renameInput(String name, String newName) {
        Output old = inputs.get(name).value();
        Output renamed =
                PortList.withoutTensorNames(old.node()).labelled(newName).output();
        return swapInput(name, List.of(new Model.Port(newName, renamed)), renamed);
    }

    /// Cuts out the part that computes the values `to` from the values `from`. They become its outputs and inputs,
    /// under the names used here. Of the old inputs it keeps those that it still needs.
    public Editor cut(List<String> from, List<String> to) {
        List<Output> starts = from.stream().map(this::value).toList();
        List<Output> ends = to.stream().map(this::value).toList();
        for (int i = 0; i < starts.size(); i++) {
            Output start = splices.current(starts.get(i));
            if (!isInput(start)) {
                splices.add(start, newInput(from.get(i), start.type(), start.shape()));
            }
        }
        outputs.keep(List.of());
        for (int i = 0; i < ends.size(); i++) {
            addOutput(to.get(i), ends.get(i));
        }
        dropUnusedInputs = true;
        return this;
    }

    /// The changed model, inferred again. No passes are run.
    public Model build() {
        Problem.require(!outputs.all().isEmpty(), "The edits leave the model \"%s\" no outputs", model.name());
        List<Model.Port> ends = outputs.all().stream()
                .map(port -> new Model.Port(port.name(), value(port)))
                .toList();
        List<Node> sinks = freed.nodes(model.sinks());
        Substitution copies = splices.carryOut(LiveState.roots(ends, sinks), freed);
        ends = copies.ports(ends);
        sinks = LiveState.needed(ends, copies.nodes(sinks));
        var starts = new ArrayList<>(inputs.all());
        if (dropUnusedInputs) {
            var used = new HashSet<>(Topology.sort(LiveState.roots(ends, sinks)));
            starts.removeIf(port -> !used.contains(port.value().node()));
        }
        return checkNames(LiveState.check(Model.of(model.name(), starts, ends, sinks, model.info())));
    }

    private Editor swapInput(String name, List<Model.Port> successors, Operand value) {
        Output old = inputs.get(name).value();
        Output replacement = value(value);
        inputs.replace(name, successors);
        splices.retire(old, replacement);
        return this;
    }

    private Output own(Operand original) {
        Output value = value(original);
        if (!splices.isNew(value.node()) && !members.contains(value.node())) {
            throw Problem.of("%s is not part of the model \"%s\"", value.node(), model.name());
        }
        return value;
    }

    private static boolean isInput(Output value) {
        return value.node().op() instanceof Parameter;
    }

    private static Output parameter(String name, ElementType type, Shape shape) {
        return Scope.atRoot(
                () -> Parameter.of(type, shape).node().labelled(name).output());
    }

    private static Model checkNames(Model edited) {
        var byName = new HashMap<String, Node>();
        for (Node node : edited.nodes()) {
            Node other = node.name() == null ? null : byName.put(node.name(), node);
            if (other != null && (node.claimsName() || other.claimsName()) && !isInput(other.output())) {
                throw Problem.of("The model \"%s\" already has a node called \"%s\"", edited.name(), node.name());
            }
        }
        return edited;
    }
}
