package dev.ovdsl.ops;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Names for nodes that were given none: the scope's path, the op, and a count for that scope and op.
final class NodeNames {
    private NodeNames() {}

    static Map<Node, String> assign(List<Node> nodes) {
        var given = new HashSet<String>();
        for (Node node : nodes) {
            if (node.name() != null) {
                given.add(node.name());
            }
        }
        var names = HashMap.<Node, String>newHashMap(nodes.size());
        var counts = new HashMap<String, int[]>();
        for (Node node : nodes) {
            String name = node.name();
            if (name == null) {
                String stem = node.scope().qualify(node.type().name());
                int[] count = counts.computeIfAbsent(stem, _ -> new int[1]);
                do {
                    name = count[0] == 0 ? stem : stem + "_" + count[0];
                    count[0]++;
                } while (given.contains(name));
            }
            names.put(node, name);
        }
        return names;
    }

    static String check(@Nullable String name, String what) {
        if (name == null || name.isEmpty()) {
            throw new OvException(what + " needs a name that is not empty");
        }
        return name;
    }
}
