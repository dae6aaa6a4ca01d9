package dev.ovdsl.ops.ir;

import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.opset.shape.Identity;
import dev.ovdsl.ops.pass.Rewriter;
import java.util.List;

/// Writes a Reshape wherever strings would pass through an Identity, on which the CPU plugin kills the process.
final class StringCopies {
    private StringCopies() {}

    /// A model that computes the same; `model` itself if it has no strings.
    static Model asReshapes(Model model) {
        if (model.nodes().stream().noneMatch(StringCopies::givesStrings)) {
            return model;
        }
        return Scope.atRoot(() -> withOwnOutputs(Rewriter.rewrite(
                model,
                node -> node.op() instanceof Identity(Output data) && givesStrings(node)
                        ? List.of(copy(data))
                        : null)));
    }

    private static Model withOwnOutputs(Model model) {
        var ids = new LayerIds(model);
        var names = new PortNames(model, ids::stored);
        List<Model.Port> outputs = model.outputs().stream()
                .map(port -> port.type() != STRING || names.shows(ids.stored(port.value()), port.name())
                        ? port
                        : new Model.Port(port.name(), copy(port.value())))
                .toList();
        return Model.of(model.name(), model.inputs(), outputs, model.sinks(), model.info());
    }

    private static boolean givesStrings(Node node) {
        return node.outputs().stream().anyMatch(output -> output.type() == STRING);
    }

    private static Output copy(Output strings) {
        return reshape(strings, shapeOf(strings));
    }
}
