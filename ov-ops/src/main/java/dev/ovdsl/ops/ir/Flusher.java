package dev.ovdsl.ops.ir;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/// Keeps the disk busy while a large file is being written, so that little is left for the final sync.
final class Flusher implements AutoCloseable {
    private static final long PAUSE_MILLIS = 20;

    private final CountDownLatch written = new CountDownLatch(1);
    private final Thread thread;
    private @Nullable Exception failure;

    Flusher(FileChannel channel) {
        thread = Thread.ofPlatform().name("ovdsl-flush").daemon().start(() -> {
            try {
                while (!written.await(PAUSE_MILLIS, MILLISECONDS)) {
                    channel.force(false);
                }
            } catch (IOException | InterruptedException e) {
                failure = e;
            }
        });
    }

    /// Linux reports a failed write to one sync alone, so the final one would not see it.
    @Override
    public void close() throws IOException {
        written.countDown();
        Uninterruptibles.joinUninterruptibly(thread);
        if (failure != null) {
            throw new IOException(failure.getMessage(), failure);
        }
    }
}
