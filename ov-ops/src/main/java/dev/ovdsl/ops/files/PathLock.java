package dev.ovdsl.ops.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// A lock between threads and processes, held on a file that is deleted on release. The system
/// releases the lock of a process that is killed, and the next holder deletes its file.
public final class PathLock implements Closeable {
    private static final long LONGEST_PAUSE_MILLIS = 50;

    // Closing any channel on a file drops the whole process's lock on it, so threads take turns.
    private static final Set<Path> CLAIMED = ConcurrentHashMap.newKeySet();

    private final Path file;
    private @Nullable FileChannel locked;
    private @Nullable FileChannel witness;

    private PathLock(Path file) {
        this.file = file;
    }

    /// Waits for the lock on `file`, whose folder must exist.
    public static PathLock acquire(Path file) throws IOException {
        for (long pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            PathLock lock = tryAcquire(file);
            if (lock != null) {
                return lock;
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for " + file);
            }
        }
    }

    /// The lock on `file`, or null if someone else has it.
    public static @Nullable PathLock tryAcquire(Path file) throws IOException {
        Path real = file.toAbsolutePath().resolveSibling(".").toRealPath().resolve(file.getFileName());
        if (!CLAIMED.add(real)) {
            return null;
        }
        var lock = new PathLock(real);
        boolean held = false;
        try {
            held = lock.take();
        } finally {
            if (!held) {
                lock.release();
            }
        }
        return held ? lock : null;
    }

    private boolean take() throws IOException {
        locked = FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS);
        try {
            return locked.tryLock() != null && isStillLinked();
        } catch (OverlappingFileLockException _) {
            return false; // held by a copy of this class in another class loader
        }
    }

    // The last holder may have deleted the file between our opening and locking it. The JVM knows
    // its locks by file, not by name, so a second one overlaps only if the name leads to our file.
    private boolean isStillLinked() throws IOException {
        try {
            witness = FileChannel.open(file, WRITE, NOFOLLOW_LINKS);
            witness.tryLock();
            return false;
        } catch (NoSuchFileException _) {
            return false;
        } catch (OverlappingFileLockException _) {
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        if (locked != null) {
            try {
                Files.deleteIfExists(file);
            } finally {
                release();
            }
        }
    }

    private void release() throws IOException {
        try (var _ = locked;
                var _ = witness) {
            locked = null;
        } finally {
            CLAIMED.remove(file);
        }
    }
}
