package dev.ovdsl.ops.compress;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.MappedFile;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/// Room for encoded weights, which several threads fill. Much of it lies in a temporary file that has no name, so that
/// resident memory does not grow with the model.
sealed interface Store extends AutoCloseable {
    long LARGEST_IN_MEMORY = 16 << 20;

    static Store of(long bytes) {
        return bytes <= LARGEST_IN_MEMORY
                ? new InMemory(MemorySegment.ofArray(new byte[(int) bytes]))
                : OnDisk.of(bytes);
    }

    void write(long offset, ByteBuffer data);

    NdArray array(ElementType type, long offset, long... shape);

    /// Ends the writing. The arrays stay.
    @Override
    default void close() {}

    record InMemory(MemorySegment bytes) implements Store {
        @Override
        public void write(long offset, ByteBuffer data) {
            bytes.asSlice(offset).copyFrom(MemorySegment.ofBuffer(data));
        }

        @Override
        public NdArray array(ElementType type, long offset, long... shape) {
            return NdArray.wrap(type, bytes.asSlice(offset), shape);
        }
    }

    record OnDisk(FileChannel channel, MappedFile file) implements Store {
        static OnDisk of(long bytes) {
            try {
                Path path = Files.createTempFile("ovdsl-", ".weights");
                try {
                    return over(path, bytes);
                } finally {
                    if (!path.toFile().delete()) { // Windows keeps a file that is mapped
                        path.toFile().deleteOnExit();
                    }
                }
            } catch (IOException e) {
                throw failure(e);
            }
        }

        private static OnDisk over(Path path, long bytes) throws IOException {
            FileChannel channel = FileChannel.open(path, WRITE);
            try {
                channel.write(ByteBuffer.allocate(1), bytes - 1);
                return new OnDisk(channel, MappedFile.open(path));
            } catch (IOException | OvException e) {
                channel.close();
                throw e;
            }
        }

        @Override
        public void write(long offset, ByteBuffer data) {
            try {
                for (long at = offset; data.hasRemaining(); ) {
                    at += channel.write(data, at);
                }
            } catch (IOException e) {
                throw failure(e);
            }
        }

        @Override
        public NdArray array(ElementType type, long offset, long... shape) {
            return NdArray.mapped(type, file, offset, shape);
        }

        @Override
        public void close() {
            try {
                channel.close();
            } catch (IOException e) {
                throw failure(e);
            }
        }

        private static OvException failure(IOException e) {
            return new OvException(
                    "Cannot keep the compressed weights in " + System.getProperty("java.io.tmpdir")
                            + " (java.io.tmpdir): " + e,
                    e);
        }
    }
}
