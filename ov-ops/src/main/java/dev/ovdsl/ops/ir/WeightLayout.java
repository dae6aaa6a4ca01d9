package dev.ovdsl.ops.ir;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.ovdsl.ops.NdArray;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Where each constant lies in the weights file. Each is stored once, and no large one is read to find that out.
final class WeightLayout {
    private static final int SMALL_BYTES = 1024;
    private static final int SMALL_ALIGNMENT = Long.BYTES;
    // A cache line, and the widest vector register.
    private static final int LARGE_ALIGNMENT = 64;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final long FLUSHED_FROM = 64 << 20;
    private static final byte[] PADDING = new byte[LARGE_ALIGNMENT];

    private record Placed(NdArray array, long offset) {}

    /// A segment's own `equals` compares only where it starts.
    private record Memory(MemorySegment start, long length) {}

    private final Map<Object, Placed> known = new HashMap<>();
    private final List<Placed> order = new ArrayList<>();
    private long size;

    /// The offset of `array`, which is added unless it is there already.
    long place(NdArray array) {
        long length = array.byteSize();
        Object key = key(array);
        Placed placed = known.get(key);
        if (placed == null) {
            int alignment = isSmall(array) ? SMALL_ALIGNMENT : LARGE_ALIGNMENT;
            placed = new Placed(array, Math.ceilDiv(size, alignment) * alignment);
            known.put(key, placed);
            order.add(placed);
            // Intel's reader refuses an empty file even for an empty constant.
            size = placed.offset + Math.max(length, 1);
        }
        return placed.offset;
    }

    long size() {
        return size;
    }

    void writeTo(WritableByteChannel channel) throws IOException {
        try (var _ = size >= FLUSHED_FROM && channel instanceof FileChannel file ? new Flusher(file) : null) {
            writeParts(channel);
        }
    }

    private void writeParts(WritableByteChannel channel) throws IOException {
        var buffered = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
        long end = 0;
        for (Placed placed : order) {
            buffered.write(PADDING, 0, (int) (placed.offset - end));
            if (isSmall(placed.array)) {
                buffered.write(placed.array.bytes().toArray(JAVA_BYTE));
            } else {
                buffered.flush();
                placed.array.writeTo(channel);
            }
            end = placed.offset + placed.array.byteSize();
        }
        buffered.write(PADDING, 0, (int) (size - end));
        buffered.flush();
    }

    void copyTo(MemorySegment target) {
        long end = 0;
        for (Placed placed : order) {
            target.asSlice(end, placed.offset - end).fill((byte) 0);
            end = placed.offset;
            for (NdArray part : placed.array.parts()) {
                MemorySegment.copy(part.bytes(), 0, target, end, part.byteSize());
                if (part.region().isPresent()) {
                    part.bytes().unload(); // or the file's pages would stay resident beside their copy
                }
                end += part.byteSize();
            }
        }
        target.asSlice(end, size - end).fill((byte) 0);
    }

    private static Object key(NdArray array) {
        if (isSmall(array)) {
            return ByteBuffer.wrap(array.bytes().toArray(JAVA_BYTE));
        }
        return array.parts().stream().map(WeightLayout::location).toList();
    }

    private static Object location(NdArray part) {
        return part.region().isPresent() ? part.region().get() : new Memory(part.bytes(), part.byteSize());
    }

    private static boolean isSmall(NdArray array) {
        return array.byteSize() <= SMALL_BYTES;
    }
}
