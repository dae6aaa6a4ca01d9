package dev.ovdsl.runtime;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/// A native object, freed once it is closed or unreachable, no call is using it, and all that it made is freed.
final class Handle implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final AtomicInteger LIVE = new AtomicInteger();

    private final String kind;
    private final Use uses;
    private final Cleaner.Cleanable owner;
    private volatile boolean closed;

    /// Takes over `address`. The caller is using `parent`, which then lives as long as this does: the plugins that
    /// delegate to others (AUTO, HETERO) reach them through the core.
    Handle(String kind, long address, LongConsumer free, @Nullable Use parent) {
        this.kind = kind;
        uses = new Use(address, free, parent);
        owner = CLEANER.register(this, uses::close);
    }

    /// How many native objects this process holds.
    static int live() {
        return LIVE.get();
    }

    /// Keeps the object alive until the result is closed.
    Use use() {
        try {
            if (closed || !uses.tryAdd()) {
                throw closedError();
            }
            return uses;
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    void checkOpen() {
        if (closed) {
            throw closedError();
        }
    }

    @Override
    public void close() {
        closed = true;
        owner.clean();
    }

    private IllegalStateException closedError() {
        return new IllegalStateException("The " + kind + " is closed");
    }

    /// Counts the owner, the running calls and the children. The last to leave frees the object.
    static final class Use implements AutoCloseable {
        final long address;
        private final LongConsumer free;
        private final @Nullable Use parent;
        private final AtomicInteger count = new AtomicInteger(1);

        private Use(long address, LongConsumer free, @Nullable Use parent) {
            this.address = address;
            this.free = free;
            this.parent = parent;
            if (parent != null) {
                parent.count.incrementAndGet();
            }
            LIVE.incrementAndGet();
        }

        private boolean tryAdd() {
            for (int now = count.get(); now > 0; now = count.get()) {
                if (count.compareAndSet(now, now + 1)) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public void close() {
            if (count.decrementAndGet() == 0) {
                free.accept(address);
                LIVE.decrementAndGet();
                if (parent != null) {
                    parent.close();
                }
            }
        }
    }
}
