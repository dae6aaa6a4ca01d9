package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Finds an earlier node that computes the same as a given one.
///
/// Nearly every node is the first with its op and inputs, and that case allocates nothing.
final class EqualNodes {
    /// Larger arrays are never read: they are equal only if they are the same array or region of a file.
    private static final long MAX_COMPARED_BYTES = 1024;

    /// Places in `firsts`, from 1. Nodes stored at random into one large array would keep the garbage collector busy.
    private int[] table;

    private final List<Node> firsts;
    private final Map<Object, Node> others = new HashMap<>();

    EqualNodes(int expected) {
        table = new int[Integer.highestOneBit(Math.max(expected, 8)) * 4];
        firsts = new ArrayList<>(expected);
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
        int slot = slotOf(node);
        if (table[slot] == 0) {
            firsts.add(node);
            table[slot] = firsts.size();
            if (firsts.size() > table.length / 2) {
                grow();
            }
            return node;
        }
        Node sibling = at(slot);
        if (node.type().attributes().isEmpty()) {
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

    /// Where the node with this op and these inputs is, or would go.
    private int slotOf(Node node) {
        int hash = node.type().name().hashCode();
        List<Output> inputs = node.inputs();
        for (int i = 0; i < inputs.size(); i++) {
            hash = (hash + inputs.get(i).hashCode()) * 0x9E3779B9;
        }
        int mask = table.length - 1;
        int slot = (hash ^ (hash >>> 15)) & mask;
        while (table[slot] != 0
                && !(at(slot).type() == node.type() && at(slot).inputs().equals(inputs))) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        table = new int[2 * table.length];
        for (int i = 0; i < firsts.size(); i++) {
            table[slotOf(firsts.get(i))] = i + 1;
        }
    }

    private Node at(int slot) {
        return firsts.get(table[slot] - 1);
    }

    private static Object keyOf(NdArray array) {
        if (array.region().isPresent()) {
            return List.of(array.region().get(), array.type(), array.shape());
        }
        return array.byteSize() <= MAX_COMPARED_BYTES ? array : new Same(array);
    }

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
