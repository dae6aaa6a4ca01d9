package dev.ovdsl.ops;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The scope in which a reader looks for each node of a model. It is read from the names, so a model from a file has
/// one too.
public final class Outline {
    /// Intel's PyTorch converter names a node `__module.layers.0.mlp/aten::mul/Multiply`, or leaves the module out.
    private static final String TRACED = "__module.";

    private static final int MAX_DEPTH = 32;
    private static final Splitter SCOPES = Splitter.on('/').omitEmptyStrings();
    private static final Splitter MODULES = Splitter.onPattern("\\.(?!\\d)").omitEmptyStrings();

    private final Map<Node, List<String>> scopes = new HashMap<>();
    private final Set<Node> fixed = new HashSet<>();

    /// The outline of `model`.
    public Outline(Model model) {
        boolean traced = false;
        for (Node node : model.nodes()) {
            String name = model.nameOf(node);
            traced |= name.startsWith(TRACED);
            scopes.put(node, node.op() instanceof Parameter ? List.of() : scopeIn(name));
            if (node.op() instanceof Constant || (node.op().isPure() && readsOnlyFixed(node))) {
                fixed.add(node);
            }
        }
        followUsers(model, traced);
        if (traced) {
            model.sinks()
                    .forEach(sink ->
                            scopes.put(sink, scopeOf(sink.inputs().getFirst().node())));
        }
    }

    /// The scopes around `node`, outermost first. A weight counts to the node that uses it first.
    public List<String> scopeOf(Node node) {
        return Problem.orFail(scopes.get(node), "%s is not part of the model", node);
    }

    /// Whether `node` is a constant or is computed from constants alone, as a decompressed weight is.
    public boolean isFixed(Node node) {
        return fixed.contains(node);
    }

    /// The bodies of a branch or a loop, by attribute.
    public static Map<String, Model> bodiesOf(Node node) {
        var bodies = new LinkedHashMap<String, Model>();
        node.attributes().forEach((name, value) -> {
            if (value instanceof Model body) {
                bodies.put(name, body);
            }
        });
        return bodies;
    }

    private boolean readsOnlyFixed(Node node) {
        return !node.inputs().isEmpty() && node.inputs().stream().allMatch(input -> fixed.contains(input.node()));
    }

    private void followUsers(Model model, boolean traced) {
        var ofUsers = new HashMap<Node, List<String>>();
        for (Node node : model.nodes().reversed()) {
            boolean lostScope = traced && scopeOf(node).isEmpty() && !(node.op() instanceof Parameter);
            if (isFixed(node) || lostScope) {
                scopes.put(node, ofUsers.getOrDefault(node, scopeOf(node)));
            }
            if (lostScope && !ofUsers.containsKey(node)) {
                continue;
            }
            for (Output input : node.inputs()) {
                Node source = input.node();
                ofUsers.merge(source, scopeOf(node), isFixed(source) ? (_, first) -> first : Outline::shared);
            }
        }
    }

    private static List<String> shared(List<String> a, List<String> b) {
        int depth = 0;
        while (depth < Math.min(a.size(), b.size()) && a.get(depth).equals(b.get(depth))) {
            depth++;
        }
        return a.subList(0, depth);
    }

    private static List<String> scopeIn(String name) {
        var scope = new ArrayList<String>();
        for (String part : SCOPES.split(name.substring(0, name.lastIndexOf('/') + 1))) {
            if (part.startsWith(TRACED)) {
                scope.addAll(MODULES.splitToList(part.substring(TRACED.length())));
                break;
            }
            if (!part.startsWith("aten::") && !part.startsWith("prim::")) {
                scope.add(part);
            }
        }
        return List.copyOf(scope.subList(0, Math.min(scope.size(), MAX_DEPTH)));
    }
}
