package dev.ovdsl.ops.edit;

import static dev.ovdsl.ops.opset.shape.ShapeOps.assumeShape;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.pass.Substitution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A copy of a model's nodes on values of another graph.
///
/// @param outputs the model's outputs, in order and under their own names
/// @param sinks the Assigns of its state, which the other graph must keep as sinks
public record Inlined(List<Model.Port> outputs, List<Node> sinks) {
    /// Copies the lists.
    public Inlined {
        outputs = List.copyOf(outputs);
        sinks = List.copyOf(sinks);
    }

    /// Copies `model` into the scope `prefix`, within the current one. Its nodes, tensor names and variables get that
    /// path before their names. Its named sizes become the sizes of `arguments`, which are bound by input name.
    public static Inlined of(Model model, String prefix, Map<String, ? extends Operand> arguments) {
        arguments.keySet().forEach(model::input);
        try (var cursor = Scope.open(prefix)) {
            Scope home = cursor.scope();
            Renaming renaming = renaming(model, arguments, home);
            var copies = new Substitution();
            for (Model.Port input : model.inputs()) {
                copies.put(input.value(), narrowed(argument(model, input, arguments), renaming.apply(input.shape())));
            }
            var scopes = new HashMap<>(Map.of("", home));
            for (Node node : model.nodes()) {
                if (!(node.op() instanceof Parameter)) {
                    Scope scope = scopes.computeIfAbsent(node.scope().path(), Inlined::within);
                    Node copy = node.movedTo(scope, copies.get(node.inputs()), renaming.changesTo(node));
                    copies.put(node, prefixed(copy, home).outputs());
                }
            }
            return new Inlined(copies.ports(model.outputs()), copies.nodes(model.sinks()));
        }
    }

    /// A size that no argument names gets a name of its own, so that it is not taken for one of the caller's.
    private static Renaming renaming(Model model, Map<String, ? extends Operand> arguments, Scope home) {
        var sizes = new HashMap<String, Dim>();
        for (Model.Port input : model.inputs()) {
            Sizes.bind(input.shape(), argument(model, input, arguments).shape(), sizes);
        }
        String path = home.path().replaceAll("[,=*\\[\\]]", "_");
        return new Renaming(
                name -> Sizes.keepingName(name + "@" + path, sizes.getOrDefault(name, Dim.UNKNOWN)), home::qualify);
    }

    private static Output argument(Model model, Model.Port input, Map<String, ? extends Operand> arguments) {
        Operand given = Problem.orFail(
                arguments.get(input.name()), "The call of the model \"%s\" lacks the input %s", model.name(), input);
        Problem.require(
                given.type() == input.type() && given.shape().merge(input.shape()) != null,
                "The model \"%s\" takes %s, not %s",
                model.name(),
                input,
                given.output().tensorType());
        return given.output();
    }

    /// The copy must know as much of its input as the model did.
    private static Output narrowed(Output argument, Shape declared) {
        return argument.shape().equals(declared) ? argument : assumeShape(argument, declared);
    }

    private static Scope within(String path) {
        try (var cursor = Scope.open(path)) {
            return cursor.scope();
        }
    }

    private static Node prefixed(Node node, Scope home) {
        String name = node.name();
        Node named = name == null ? node : node.labelled(home.qualify(name));
        Metadata metadata = node.metadata();
        if (metadata.outputs().isEmpty()) {
            return named;
        }
        List<Metadata.Port> outputs = metadata.outputs().stream()
                .map(port -> new Metadata.Port(
                        port.names().stream().map(home::qualify).toList(), port.info()))
                .toList();
        return named.withMetadata(new Metadata(metadata.node(), metadata.inputs(), outputs));
    }
}
