package dev.ovdsl.runtime;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// A compiled model's idle requests. Whoever takes one out is its only user, so closing never frees one in use.
final class RequestPool implements AutoCloseable {
    /// Serves a single caller with no allocation.
    private final AtomicReference<@Nullable NativeRequest> latest = new AtomicReference<>();

    private final Deque<NativeRequest> others = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    @Nullable
    NativeRequest take() {
        NativeRequest request = latest.getAndSet(null);
        return request != null ? request : others.pollFirst();
    }

    void giveBack(NativeRequest request) {
        if (!latest.compareAndSet(null, request)) {
            others.addFirst(request);
        }
        if (closed) {
            close();
        }
    }

    @Override
    public void close() {
        closed = true;
        for (NativeRequest request = take(); request != null; request = take()) {
            request.close();
        }
    }
}
