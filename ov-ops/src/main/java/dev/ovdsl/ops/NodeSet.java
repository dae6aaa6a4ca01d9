package dev.ovdsl.ops;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/// A set of nodes as one bit for each serial number. A graph's numbers lie close together, so a few pages hold them
/// all, where a hash set of a large graph would outgrow the processor's caches.
final class NodeSet {
    private static final int PAGE_SIZE = 4096;

    private final Map<Long, BitSet> pages = new HashMap<>();
    private long pageNumber = -1;
    private BitSet page = new BitSet(0);

    /// Adds the node with this serial number, and says whether it is new.
    boolean add(long serial) {
        if (serial / PAGE_SIZE != pageNumber) {
            pageNumber = serial / PAGE_SIZE;
            page = pages.computeIfAbsent(pageNumber, _ -> new BitSet(PAGE_SIZE));
        }
        int bit = (int) (serial % PAGE_SIZE);
        boolean absent = !page.get(bit);
        page.set(bit);
        return absent;
    }
}
