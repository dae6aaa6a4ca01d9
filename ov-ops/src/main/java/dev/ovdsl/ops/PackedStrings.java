package dev.ovdsl.ops;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// The IR's packing of strings: an i32 count n, n + 1 offsets, then the UTF-8 bytes.
final class PackedStrings {
    private PackedStrings() {}

    static MemorySegment pack(String[] strings) {
        var encoded = new byte[strings.length][];
        long total = headerSize(strings.length);
        for (int i = 0; i < strings.length; i++) {
            if (strings[i] == null) {
                throw new OvException("string " + i + " of the array is null");
            }
            encoded[i] = strings[i].getBytes(UTF_8);
            total += encoded[i].length;
        }
        var packed = ByteBuffer.allocate(Extents.arrayLength(total)).order(ByteOrder.LITTLE_ENDIAN);
        packed.putInt(strings.length).putInt(0);
        int end = 0;
        for (byte[] string : encoded) {
            end += string.length;
            packed.putInt(end);
        }
        for (byte[] string : encoded) {
            packed.put(string);
        }
        return MemorySegment.ofArray(packed.array());
    }

    /// The leading part of `data` that packs `count` strings, after checking that it does.
    static MemorySegment checked(MemorySegment data, long count) {
        if (count == 0) {
            return pack(new String[0]);
        }
        if (count > Integer.MAX_VALUE
                || data.byteSize() < headerSize(count)
                || data.get(JAVA_INT_UNALIGNED, 0) != count
                || offset(data, 0) != 0) {
            throw new OvException("the data does not start with a header for " + count + " strings");
        }
        long available = data.byteSize() - headerSize(count);
        for (long i = 0; i < count; i++) {
            if (offset(data, i + 1) < offset(data, i) || offset(data, i + 1) > available) {
                throw new OvException("string " + i + " lies outside the " + available + " bytes of text");
            }
        }
        return data.asSlice(0, headerSize(count) + offset(data, count));
    }

    static String get(MemorySegment data, long count, long index) {
        long start = offset(data, index);
        var text = data.asSlice(headerSize(count) + start, offset(data, index + 1) - start);
        return new String(text.toArray(JAVA_BYTE), UTF_8);
    }

    private static long offset(MemorySegment data, long index) {
        return data.getAtIndex(JAVA_INT_UNALIGNED, index + 1);
    }

    private static long headerSize(long count) {
        return Integer.BYTES * (count + 2);
    }
}
