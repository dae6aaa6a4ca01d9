package dev.ovdsl.ops;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/// A whole file, mapped read-only. It needs no closing: the garbage collector releases it once no
/// array over it is left.
///
/// The contents stay as they were when the path is later deleted or renamed over. Writing into the
/// file itself changes them.
public final class MappedFile {
    // A smaller file is copied from its mapping, so that it holds no descriptor.
    private static final long KEPT_OPEN_FROM = 1 << 20;

    private final Path path;
    private final Object identity;
    private final MemorySegment bytes;
    // The JDK closes a channel that has become unreachable.
    private final FileChannel channel;

    private MappedFile(Path path, Object identity, MemorySegment bytes, FileChannel channel) {
        this.path = path;
        this.identity = identity;
        this.bytes = bytes;
        this.channel = channel;
    }

    /// Maps the file at `path`, following symbolic links.
    public static MappedFile open(Path path) {
        try {
            while (true) {
                MappedFile file = map(path, identify(path));
                if (file.isCurrent()) {
                    return file;
                }
                file.channel.close(); // replaced meanwhile: which of the two was mapped is unknown
            }
        } catch (NoSuchFileException e) {
            throw new OvException(path + ": no such file", e);
        } catch (IOException e) {
            throw new OvException("cannot read " + path + ": " + e, e);
        }
    }

    private static MappedFile map(Path path, Object identity) throws IOException {
        FileChannel channel = FileChannel.open(path);
        boolean keepOpen = false;
        try {
            var bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
            keepOpen = bytes.byteSize() >= KEPT_OPEN_FROM;
            return new MappedFile(path, identity, bytes, channel);
        } finally {
            if (!keepOpen) {
                channel.close();
            }
        }
    }

    // A mapping keeps its file alive, so the file's key is not reused while it matters.
    private static Object identify(Path path) throws IOException {
        var attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new OvException(path + " is not a file");
        }
        Object key = attributes.fileKey();
        return key != null ? key : List.of(path.toRealPath(), attributes.lastModifiedTime());
    }

    /// The path that the file was opened by.
    public Path path() {
        return path;
    }

    /// The file's length in bytes.
    public long size() {
        return bytes.byteSize();
    }

    /// The file's contents.
    public MemorySegment bytes() {
        return bytes;
    }

    /// Whether [#path] still leads to this file, which is not so once it is replaced or deleted.
    public boolean isCurrent() {
        try {
            return identity.equals(identify(path));
        } catch (IOException _) {
            return false;
        }
    }

    Object identity() {
        return identity;
    }

    void transfer(long offset, long length, WritableByteChannel target) throws IOException {
        if (!channel.isOpen()) { // small, or closed when some thread was interrupted
            Storage.write(bytes.asSlice(offset, length), target);
            return;
        }
        try {
            for (long done = 0; done < length; ) {
                long moved = channel.transferTo(offset + done, length - done, target);
                if (moved == 0 && channel.size() < offset + length) {
                    throw new IOException(path + " was cut short while it was in use");
                }
                done += moved;
            }
        } catch (ClosedChannelException e) {
            throw new IOException("copying from " + path + " was interrupted", e);
        }
    }
}
