package dev.ovdsl.ops;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/// A set of nodes as one bit for each serial number. A graph's numbers lie close together, so a few pages hold them
/// all, where a hash set of a large graph would outgrow the processor's caches.
final class NodeSet {
    private static final int PAGE_SIZE = 4096;

    private final Map<Long, BitSet> pages = new HashMap<>();

    /// Adds a node, and says whether it is new.
    boolean add(Node node) {
        BitSet page = pages.computeIfAbsent(node.serial() / PAGE_SIZE, _ -> new BitSet(PAGE_SIZE));
        int bit = (int) (node.serial() % PAGE_SIZE);
        boolean absent = !page.get(bit);
        page.set(bit);
        return absent;
    }
}
