package dev.ovdsl.ops.compress;

import java.util.ArrayList;
import java.util.Collection;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One weight on its way into a [Store], a block of rows at a time and on all cores.
abstract sealed class Encoding permits Halves, Integers {
    /// Elements in a block, which then stays in a core's own cache.
    private static final int BLOCK = 1 << 16;

    final WeightMatrix matrix;
    private long offset;

    private record Block(Encoding encoding, long first, int rows) {}

    Encoding(WeightMatrix matrix) {
        this.matrix = matrix;
    }

    /// Encodes every weight, and gives the store that holds them.
    static Store runAll(Collection<? extends Encoding> encodings) {
        long bytes = 0;
        var blocks = new ArrayList<Block>();
        for (Encoding encoding : encodings) {
            encoding.offset = bytes;
            bytes += encoding.bytes();
            int rows = Math.max(1, BLOCK / encoding.matrix.columns());
            for (long first = 0; first < encoding.matrix.rows(); first += rows) {
                blocks.add(new Block(encoding, first, (int) Math.min(rows, encoding.matrix.rows() - first)));
            }
        }
        var waiting = new ConcurrentLinkedQueue<>(blocks);
        try (Store store = Store.of(bytes)) {
            IntStream.range(0, Math.min(blocks.size(), Runtime.getRuntime().availableProcessors()))
                    .parallel()
                    .forEach(_ -> {
                        var scratch = new Scratch();
                        for (Block block = waiting.poll(); block != null; block = waiting.poll()) {
                            scratch.load(block.encoding.matrix, block.first, block.rows);
                            block.encoding.encode(scratch, block.first * block.encoding.matrix.columns(), store);
                        }
                    });
            return store;
        }
    }

    /// Where the encoded weight starts in the store.
    final long offset() {
        return offset;
    }

    abstract long bytes();

    /// Encodes the loaded block, which starts at the element `start`. Several threads call this at once.
    abstract void encode(Scratch block, long start, Store store);

    /// Why the encoded weight must not be used; null if it may.
    abstract @Nullable String damage();
}
