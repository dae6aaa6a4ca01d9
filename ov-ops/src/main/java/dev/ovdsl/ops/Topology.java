package dev.ovdsl.ops;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/// Orders nodes so that each follows its inputs, without recursion.
public final class Topology {
    /// In place of a serial number: the node's inputs are above it on the stack, or already in the order.
    private static final long OPENED = 0;

    private final Predicate<Node> inside;
    private final NodeSet seen = new NodeSet();
    private final NodeList stack = new NodeList();

    /// Kept beside the nodes, so that the way back up reads none of them. A large graph has left the caches by then.
    private long[] serials = new long[16];

    private Topology(Predicate<Node> inside) {
        this.inside = inside;
    }

    /// `roots` and all that they depend on, depth first. The order depends on the graph's structure alone.
    public static List<Node> sort(List<Node> roots) {
        return sort(roots, _ -> true);
    }

    /// Like [#sort(List)], but leaves out, and does not look behind, nodes that fail `inside`.
    public static List<Node> sort(List<Node> roots, Predicate<Node> inside) {
        return new Topology(inside).walk(roots, _ -> {});
    }

    /// Like [#sort(List)], and shows each node once to `visitor`, which saves it a sweep of its own.
    static List<Node> sortAndVisit(List<Node> roots, Consumer<Node> visitor) {
        return new Topology(_ -> true).walk(roots, visitor);
    }

    private List<Node> walk(List<Node> roots, Consumer<Node> visitor) {
        var order = new NodeList();
        roots.reversed().forEach(this::meet);
        while (!stack.isEmpty()) {
            Node node = stack.pop();
            long serial = serials[stack.size()];
            if (serial == OPENED) {
                order.push(node);
            } else if (seen.add(serial)) {
                push(node, OPENED);
                visitor.accept(node);
                List<Output> inputs = node.inputs();
                for (int i = inputs.size() - 1; i >= 0; i--) {
                    meet(inputs.get(i).node());
                }
            }
        }
        return order;
    }

    private void meet(Node node) {
        if (inside.test(node)) {
            push(node, node.serial());
        }
    }

    private void push(Node node, long serial) {
        if (stack.size() == serials.length) {
            serials = Arrays.copyOf(serials, 2 * serials.length);
        }
        serials[stack.size()] = serial;
        stack.push(node);
    }
}
