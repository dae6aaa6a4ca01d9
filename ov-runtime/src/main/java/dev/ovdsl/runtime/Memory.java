package dev.ovdsl.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;

/// Reads and writes native memory by its address.
final class Memory {
    /// The size of a pointer, a `size_t` and an `int64_t`.
    static final long WORD = Long.BYTES;

    /// The whole address space: an offset in it is an address.
    @SuppressWarnings("restricted")
    static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private Memory() {}

    static long word(long address, long index) {
        return ALL.get(JAVA_LONG, address + index * WORD);
    }

    static void setWord(long address, long index, long value) {
        ALL.set(JAVA_LONG, address + index * WORD, value);
    }

    static int enumValue(long address) {
        return ALL.get(JAVA_INT, address);
    }

    static String string(long address) {
        return ALL.getString(address);
    }

    /// Reads a string that the runtime allocated for us, and frees it.
    static String takeString(long address) {
        try {
            return string(address);
        } finally {
            CApi.FREE.on(address);
        }
    }
}
