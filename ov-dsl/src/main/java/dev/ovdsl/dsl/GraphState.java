package dev.ovdsl.dsl;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.edit.Inlined;
import dev.ovdsl.ops.opset.control.Assign;
import dev.ovdsl.ops.opset.control.Variables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The variables of a [Graph]: its own, and those that come with the models it calls.
final class GraphState {
    private final ModelBuilder graph;
    private final List<Variable> variables = new ArrayList<>();
    private final Set<String> ids = new HashSet<>();
    private final Set<String> prefixes = new HashSet<>();

    GraphState(ModelBuilder graph) {
        this.graph = graph;
    }

    synchronized Variable declare(String name, Tensor initial, Shape shape) {
        Problem.require(name != null && !name.isEmpty(), "A variable needs a name that is not empty");
        Problem.require(shape != null, "The shape of the variable \"%s\" is null", name);
        String id = Scope.current().qualify(name);
        Problem.require(isOutsideBodies(), "The variable \"%s\" is declared inside a branch or a loop", id);
        checkFree(id);
        Output value = Variables.readValue(initial, id, initial.type(), shape);
        var variable = new Variable(graph, value.node().ownedBy(graph).output());
        ids.add(id);
        variables.add(variable);
        return variable;
    }

    synchronized Map<String, Tensor> call(Model model, String prefix, Map<String, ?> inputs) {
        Problem.require(model != null && inputs != null, "A call needs a model and its inputs, not null");
        Problem.require(
                model.sinks().isEmpty() || isOutsideBodies(),
                "The model \"%s\" has state, so it cannot be called inside a branch or a loop",
                model.name());
        Inlined copy = Inlined.of(model, prefix, arguments(model, inputs));
        List<String> copiedIds = copy.sinks().stream()
                .map(Node::op)
                .filter(Assign.class::isInstance)
                .map(op -> ((Assign) op).variableId())
                .toList();
        copiedIds.forEach(this::checkFree);
        String path = Scope.current().qualify(prefix);
        Problem.require(prefixes.add(path), "The graph \"%s\" already has a call named \"%s\"", graph.name(), path);
        ids.addAll(copiedIds);
        copy.sinks().forEach(graph::sink);
        var outputs = new LinkedHashMap<String, Tensor>();
        copy.outputs().forEach(port -> outputs.put(port.name(), Tensor.of(port.value())));
        return Collections.unmodifiableMap(outputs);
    }

    synchronized void checkAssigned() {
        for (Variable variable : variables) {
            Problem.require(variable.isAssigned(), "The variable \"%s\" is never assigned", variable.name());
        }
    }

    private void checkFree(String id) {
        Problem.require(!ids.contains(id), "The graph \"%s\" already has a variable \"%s\"", graph.name(), id);
    }

    /// A literal takes the type of the input that it is bound to.
    private static Map<String, Operand> arguments(Model model, Map<String, ?> inputs) {
        var arguments = new HashMap<String, Operand>();
        inputs.forEach((name, value) -> arguments.put(
                name,
                value instanceof Operand operand
                        ? operand
                        : Tensor.constant(value, model.input(name).type())));
        return arguments;
    }

    private static boolean isOutsideBodies() {
        return Scope.current().sharesBodyWith(Scope.current().outsideBodies());
    }
}
