package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Output;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Finds an earlier node that computes the same as a given one.
///
/// Nearly every node is the first with its op and inputs, and that case allocates nothing.
final class EqualNodes {
    /// Larger arrays are never read: they are equal only if they are the same array or region of a file.
    private static final long MAX_COMPARED_BYTES = 1024;

    private static final int PAGE_SIZE = 256;

    /// At the serial number of each node, the first node that has it as its newest input. Equal nodes meet there, and
    /// a sweep moves through these pages in order, where it would jump about in a hash table.
    private final @Nullable Node[][] firstUsers;

    private final Map<Object, Node> others = new HashMap<>();

    EqualNodes(int expected) {
        firstUsers = new Node[2 * expected / PAGE_SIZE + 1][PAGE_SIZE];
    }

    /// The first node seen that can stand for `node`, which may be `node` itself.
    Node first(Node node) {
        if (!node.op().isPure()) {
            return node;
        }
        Node twin = node.op() instanceof Constant(NdArray array) ? firstUnder(keyOf(array), node) : firstOp(node);
        if (twin == node || Labels.sameLabel(twin, node)) {
            return twin;
        }
        if (!Labels.has(node) && twin.metadata().node().isEmpty()) {
            return twin;
        }
        // The label sets it apart from the first, but perhaps not from all.
        return firstUnder(Arrays.asList(twin, node.name(), node.metadata()), node);
    }

    private Node firstOp(Node node) {
        Node sibling = firstWithSameInputs(node);
        if (sibling == node || node.type().attributes().isEmpty()) {
            return sibling;
        }
        var slots = node.type().slots(node.op());
        return Arrays.equals(slots, node.type().slots(sibling.op()))
                ? sibling
                : firstUnder(List.of(sibling, Arrays.asList(slots)), node);
    }

    private Node firstUnder(Object key, Node node) {
        Node earlier = others.putIfAbsent(key, node);
        return earlier == null ? node : earlier;
    }

    private Node firstWithSameInputs(Node node) {
        List<Output> inputs = node.inputs();
        long newest = 0;
        for (int i = 0; i < inputs.size(); i++) {
            newest = Math.max(newest, inputs.get(i).node().serial());
        }
        @Nullable Node[] page = firstUsers[(int) (newest / PAGE_SIZE % firstUsers.length)];
        int place = (int) (newest % PAGE_SIZE);
        Node user = page[place];
        if (user == null) {
            page[place] = node;
            return node;
        }
        return user.type() == node.type() && user.inputs().equals(inputs)
                ? user
                : firstUnder(new Use(node.type(), inputs), node);
    }

    private static Object keyOf(NdArray array) {
        if (array.region().isPresent()) {
            return List.of(array.region().get(), array.type(), array.shape());
        }
        return array.byteSize() <= MAX_COMPARED_BYTES ? array : new Same(array);
    }

    private record Use(OpType type, List<Output> inputs) {}

    private record Same(NdArray array) {
        @Override
        @SuppressWarnings("ReferenceEquality") // Comparing the contents is what this avoids.
        public boolean equals(Object other) {
            return other instanceof Same same && same.array == array;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(array);
        }
    }
}
