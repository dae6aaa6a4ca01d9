package dev.ovdsl.ops.files;

import java.io.IOException;
import java.nio.channels.FileChannel;

/// What goes into a file.
@FunctionalInterface
public interface Content {
    /// Writes everything to `channel`, which starts empty, and leaves it open.
    void writeTo(FileChannel channel) throws IOException;
}
