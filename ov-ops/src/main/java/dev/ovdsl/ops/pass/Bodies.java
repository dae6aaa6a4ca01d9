package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// The bodies of a branch or a loop: the attributes of a node that are models.
public final class Bodies {
    private Bodies() {}

    /// Whether `node` has a body.
    public static boolean in(Node node) {
        List<Attribute> attributes = node.type().attributes();
        for (int i = 0; i < attributes.size(); i++) {
            if (attributes.get(i).type() == Model.class) {
                return true;
            }
        }
        return false;
    }

    /// The bodies that `change` alters, by attribute name, as [Node#with] takes them.
    public static Map<String, Object> changed(Node node, UnaryOperator<Model> change) {
        if (!in(node)) {
            return Map.of();
        }
        var changed = new HashMap<String, Object>();
        node.attributes().forEach((name, value) -> {
            if (value instanceof Model body) {
                Model rewritten = change.apply(body);
                if (rewritten != body) {
                    changed.put(name, rewritten);
                }
            }
        });
        return changed;
    }
}
