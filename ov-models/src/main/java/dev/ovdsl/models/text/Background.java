package dev.ovdsl.models.text;

import com.google.common.base.Throwables;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Something that is being opened on a thread of its own.
final class Background<T> {
    private final CompletableFuture<T> result;

    Background(Supplier<T> open) {
        result = CompletableFuture.supplyAsync(open, Thread.ofPlatform().name("ovdsl-open")::start);
    }

    /// Waits for it, and throws what opening it threw.
    T get() {
        try {
            return result.join();
        } catch (CompletionException wrapped) {
            Throwables.throwIfUnchecked(Throwables.getCausalChain(wrapped).get(1));
            throw wrapped;
        }
    }

    /// Waits for it, and hands it to `close` if it did open.
    void discard(Consumer<T> close) {
        if (result.handle((_, failure) -> failure == null).join()) {
            close.accept(get());
        }
    }
}
