package dev.ovdsl.models.text;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;

/// Native memory that grows. Unlike an automatic arena's, it is not limited to the size of the heap.
///
/// Its user keeps it reachable while using the memory.
final class Block implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    private MemorySegment memory = MemorySegment.NULL;
    private Cleaner.Cleanable free = () -> {};

    MemorySegment memory() {
        return memory;
    }

    /// The memory, with its contents, and zeros after them if it had to grow. Earlier segments may then be closed.
    @SuppressWarnings("MustBeClosedChecker") // `free` closes the arena.
    MemorySegment atLeast(long bytes) {
        if (bytes > memory.byteSize()) {
            Arena arena = Arena.ofShared();
            memory = arena.allocate(Math.max(bytes, memory.byteSize() * 3 / 2), 64)
                    .copyFrom(memory);
            free.clean();
            free = CLEANER.register(this, arena::close);
        }
        return memory;
    }

    @Override
    public void close() {
        free.clean();
    }
}
