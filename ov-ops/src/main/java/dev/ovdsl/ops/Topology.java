package dev.ovdsl.ops;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/// Orders nodes so that each follows its inputs, without recursion.
public final class Topology {
    private Topology() {}

    /// `roots` and all that they depend on, depth first. The order depends on the graph's structure alone.
    public static List<Node> sort(List<Node> roots) {
        return sort(roots, _ -> true);
    }

    /// Like [#sort(List)], but leaves out, and does not look behind, nodes that fail `inside`.
    public static List<Node> sort(List<Node> roots, Predicate<Node> inside) {
        var order = new ArrayList<Node>();
        var seen = new NodeSet();
        var path = new ArrayList<Node>();
        int[] nextInput = new int[64];
        for (Node root : roots) {
            if (inside.test(root) && seen.add(root)) {
                path.add(root);
            }
            while (!path.isEmpty()) {
                int depth = path.size() - 1;
                if (depth == nextInput.length) {
                    nextInput = Arrays.copyOf(nextInput, 2 * depth);
                }
                List<Output> inputs = path.get(depth).inputs();
                if (nextInput[depth] == inputs.size()) {
                    nextInput[depth] = 0;
                    order.add(path.removeLast());
                } else {
                    Node source = inputs.get(nextInput[depth]++).node();
                    if (inside.test(source) && seen.add(source)) {
                        path.add(source);
                    }
                }
            }
        }
        return Collections.unmodifiableList(order);
    }
}
