package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import java.util.HashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/// The bodies of a branch or a loop: the attributes of a node that are models.
final class Bodies {
    private Bodies() {}

    /// `node` with `change` applied to each of its bodies; the same node if none changes.
    static Node change(Node node, UnaryOperator<Model> change) {
        if (!hasBody(node)) {
            return node;
        }
        var changed = new HashMap<String, Model>();
        node.attributes().forEach((name, value) -> {
            if (value instanceof Model body) {
                Model rewritten = change.apply(body);
                if (rewritten != body) {
                    changed.put(name, rewritten);
                }
            }
        });
        return changed.isEmpty() ? node : node.with(node.inputs(), changed);
    }

    static boolean hasBody(Node node) {
        List<Attribute> attributes = node.type().attributes();
        for (int i = 0; i < attributes.size(); i++) {
            if (attributes.get(i).type() == Model.class) {
                return true;
            }
        }
        return false;
    }
}
