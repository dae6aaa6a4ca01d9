package dev.ovdsl.ops.edit;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.pass.Substitution;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// Changes what a model's attributes call by name, in bodies too: named sizes and variables.
///
/// @param sizes what each named size becomes
/// @param variables what each variable's id becomes
record Renaming(Function<String, Dim> sizes, UnaryOperator<String> variables) {
    /// `model` renamed and inferred again. An input that is in `inputShapes` takes that shape.
    Model apply(Model model, Map<Node, Shape> inputShapes) {
        var copies = new Substitution();
        for (Node node : model.nodes()) {
            Shape given = inputShapes.get(node);
            Map<String, Object> changes = given == null ? changesTo(node) : Map.of("shape", given);
            var inputs = copies.get(node.inputs());
            copies.put(node, (changes.isEmpty() ? node.withInputs(inputs) : node.with(inputs, changes)).outputs());
        }
        return copies.applyTo(model, copies.ports(model.inputs()));
    }

    /// The attributes of `node` that change, as [Node#with] takes them.
    Map<String, Object> changesTo(Node node) {
        var changes = new HashMap<String, Object>();
        node.attributes().forEach((name, value) -> {
            Object renamed = switch (value) {
                case Shape shape -> apply(shape);
                case Model body -> apply(body, Map.of());
                case String id when name.equals("variable_id") -> variables.apply(id);
                default -> value;
            };
            if (renamed != value) {
                changes.put(name, renamed);
            }
        });
        return changes;
    }

    /// The same shape if nothing in it changes.
    Shape apply(Shape shape) {
        if (!shape.hasRank()) {
            return shape;
        }
        Shape renamed = Shape.ofDims(shape.dims().stream().map(this::apply).toList());
        return renamed.equals(shape) ? shape : renamed;
    }

    private Dim apply(Dim dim) {
        Dim renamed = dim.substitute(sizes);
        if (renamed == null) {
            throw Problem.of(
                    "The size %s cannot be %s",
                    dim, dim.names().stream().map(sizes).toList());
        }
        return renamed;
    }
}
