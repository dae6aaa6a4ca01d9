package dev.ovdsl.spark;

import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Where an executor keeps a compiled model. It is broadcast empty: Spark gives all of an executor's tasks one copy,
/// and closes that when the broadcast is destroyed, collected or evicted. A task that finds it closed fills it again.
final class Slot implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1L;

    // Spark may call close while it holds its memory lock, which opening needs: so opening has a lock of its own.
    // It is an array because that survives any serializer.
    private final int[] opening = new int[0];
    private transient volatile @Nullable Engine engine;
    private transient int users;
    private transient boolean unwanted;

    /// Keeps the engine open until the matching [#leave].
    synchronized void enter() {
        unwanted = false;
        users++;
    }

    /// The engine, for a task that has entered. The first to ask opens it.
    Engine engine(Supplier<Engine> open) {
        synchronized (opening) {
            Engine found = engine;
            if (found == null) {
                found = open.get();
                engine = found;
            }
            return found;
        }
    }

    synchronized void leave() {
        users--;
        releaseIfIdle();
    }

    @Override
    public synchronized void close() {
        unwanted = true;
        releaseIfIdle();
    }

    private void releaseIfIdle() {
        Engine open = engine;
        if (unwanted && users == 0 && open != null) {
            engine = null;
            open.close();
        }
    }
}
