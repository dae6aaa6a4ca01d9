package dev.ovdsl.ops;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/// A list of nodes in pages, which callers outside this package can only read.
///
/// G1 takes one large array for old from the start. Until the next full marking it would then keep a dropped graph
/// alive, and copy all of it in each collection.
final class NodeList extends AbstractList<Node> implements RandomAccess {
    private static final int PAGE_SIZE = 4096;

    private Node[][] pages = {new Node[16]};
    private int size;

    @Override
    public Node get(int index) {
        return pages[Objects.checkIndex(index, size) / PAGE_SIZE][index % PAGE_SIZE];
    }

    @Override
    public int size() {
        return size;
    }

    void push(Node node) {
        int page = size / PAGE_SIZE;
        if (page == pages.length) {
            pages = Arrays.copyOf(pages, 2 * page);
        }
        if (pages[page] == null) {
            pages[page] = new Node[PAGE_SIZE];
        } else if (size % PAGE_SIZE == pages[page].length) {
            pages[page] = Arrays.copyOf(pages[page], 2 * size);
        }
        pages[page][size++ % PAGE_SIZE] = node;
    }

    Node pop() {
        Node last = get(size - 1);
        size--;
        return last;
    }
}
