package dev.ovdsl.ops;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;

/// The memory behind arrays: allocating, comparing and writing it.
final class Storage {
    /// The heap's memory is used again at once. Native memory comes fresh from the system, and waits for a collection.
    private static final long LARGEST_ON_HEAP = Math.clamp(Runtime.getRuntime().maxMemory() / 16, 16 << 20, 1 << 30);

    private static final int WRITE_BLOCK = 1 << 18;
    private static final int HASHED_BYTES = 4096;

    private Storage() {}

    /// Zeroed memory that is aligned for the type and freed by the garbage collector.
    static MemorySegment allocate(ElementType type, long count) {
        if (type == ElementType.STRING) {
            var strings = new String[Extents.arrayLength(count)];
            Arrays.fill(strings, "");
            return PackedStrings.pack(strings);
        }
        long bytes = type.byteSize(count);
        if (bytes > LARGEST_ON_HEAP) {
            return Arena.ofAuto().allocate(bytes, 64);
        }
        return switch (type.bits()) {
            case 64 -> MemorySegment.ofArray(new long[(int) count]);
            case 32 -> MemorySegment.ofArray(new int[(int) count]);
            case 16 -> MemorySegment.ofArray(new short[(int) count]);
            default -> MemorySegment.ofArray(new byte[(int) bytes]);
        };
    }

    /// The leading bytes of `data` that hold `count` elements.
    static MemorySegment leading(ElementType type, MemorySegment data, long count) {
        if (type == ElementType.STRING) {
            return PackedStrings.checked(data, count);
        }
        long needed = type.byteSize(count);
        if (needed > data.byteSize()) {
            throw new OvException("%s elements of %s need %s bytes, but there are only %s"
                    .formatted(count, type, needed, data.byteSize()));
        }
        return needed == data.byteSize() ? data : data.asSlice(0, needed);
    }

    /// Whether `count` numbers from `first` on share no byte with others. Those of u3 and u6 lie in groups of bytes.
    static boolean isWholeBytes(ElementType type, long first, long count) {
        int bits = type.bits();
        return bits >= Byte.SIZE || (Byte.SIZE % bits == 0 && (first | count) % (Byte.SIZE / bits) == 0);
    }

    /// The memory of `count` elements from `first` on: a view if they are whole bytes, else a copy.
    static MemorySegment range(NdArray array, long first, long count) {
        ElementType type = array.type();
        if (type == ElementType.STRING) {
            var strings = new String[(int) count];
            Arrays.setAll(strings, i -> array.getString(first + i));
            return PackedStrings.pack(strings);
        }
        if (isWholeBytes(type, first, count)) {
            return array.bytes().asSlice(type.byteSize(first), type.byteSize(count));
        }
        MemorySegment copy = allocate(type, count);
        for (long i = 0; i < count; i++) {
            Elements.setBits(type, copy, i, Elements.getBits(type, array.bytes(), first + i));
        }
        return copy;
    }

    /// Whether two runs of `count` elements have the same bits, padding aside.
    static boolean equal(ElementType type, long count, MemorySegment a, MemorySegment b) {
        if (type == ElementType.STRING) {
            return a.mismatch(b) < 0;
        }
        long unpadded = unpadded(type, count);
        for (long i = unpadded; i < count; i++) {
            if (Elements.getBits(type, a, i) != Elements.getBits(type, b, i)) {
                return false;
            }
        }
        long bytes = type.byteSize(unpadded);
        return MemorySegment.mismatch(a, 0, bytes, b, 0, bytes) < 0;
    }

    /// A hash of the leading elements only, so that a large mapped array is not read for it.
    static int hash(ElementType type, long count, MemorySegment data) {
        long bytes = type == ElementType.STRING ? data.byteSize() : type.byteSize(unpadded(type, count));
        return Arrays.hashCode(data.asSlice(0, Math.min(bytes, HASHED_BYTES)).toArray(JAVA_BYTE));
    }

    // Eight elements of any type fill whole bytes and whole groups.
    private static long unpadded(ElementType type, long count) {
        return type.bits() < 8 ? count - count % 8 : count;
    }

    static void write(MemorySegment data, WritableByteChannel target) throws IOException {
        long size = data.byteSize();
        var staging = new byte[data.isNative() ? 0 : (int) Math.min(size, WRITE_BLOCK)];
        for (long start = 0; start < size; start += WRITE_BLOCK) {
            int length = (int) Math.min(size - start, WRITE_BLOCK);
            ByteBuffer block;
            if (data.isNative()) {
                block = data.asSlice(start, length).asByteBuffer();
            } else {
                MemorySegment.copy(data, JAVA_BYTE, start, staging, 0, length);
                block = ByteBuffer.wrap(staging, 0, length);
            }
            while (block.hasRemaining()) {
                target.write(block);
            }
        }
    }
}
