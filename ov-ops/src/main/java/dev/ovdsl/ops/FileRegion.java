package dev.ovdsl.ops;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;

/// A range of bytes in a mapped file. Two regions are equal when they are the same range of the
/// same file, even if it was opened twice or through a link.
public record FileRegion(MappedFile file, long offset, long length) {
    /// Refuses a range that leaves the file.
    public FileRegion {
        if (offset < 0 || length < 0 || length > file.size() - offset) {
            throw new OvException("%s: %s bytes at offset %s lie outside the file's %s bytes"
                    .formatted(file.path(), length, offset, file.size()));
        }
    }

    /// Copies the bytes to `target`, inside the kernel where it can, so that they do not become
    /// resident in this process.
    public void writeTo(WritableByteChannel target) throws IOException {
        file.transfer(offset, length, target);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FileRegion that
                && offset == that.offset
                && length == that.length
                && file.identity().equals(that.file.identity());
    }

    @Override
    public int hashCode() {
        return 31 * (31 * file.identity().hashCode() + Long.hashCode(offset)) + Long.hashCode(length);
    }
}
