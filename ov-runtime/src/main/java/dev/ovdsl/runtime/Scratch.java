package dev.ovdsl.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ovdsl.ops.OvException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;

/// Native memory for the arguments and results of a few calls, given out by address.
final class Scratch implements AutoCloseable {
    private final Arena arena = Arena.ofConfined();

    /// Where a call may put its result: four zeroed words.
    final long out = words(4);

    /// The first word of the last result.
    long result() {
        return Memory.word(out, 0);
    }

    long words(long count) {
        return arena.allocate(JAVA_LONG, Math.max(count, 1)).address();
    }

    long bytes(byte[] bytes) {
        return arena.allocateFrom(JAVA_BYTE, bytes).address();
    }

    long string(String text) {
        if (text.indexOf('\0') >= 0) {
            throw new OvException("OpenVINO cannot take a text with a NUL character: " + text.replace("\0", "\\0"));
        }
        return arena.allocateFrom(text).address();
    }

    /// An array of `ov_property_t`.
    long properties(Map<String, String> properties) {
        long pairs = words(2L * properties.size());
        int next = 0;
        for (var property : properties.entrySet()) {
            Memory.setWord(pairs, next++, string(property.getKey()));
            Memory.setWord(pairs, next++, string(property.getValue()));
        }
        return pairs;
    }

    /// An `ov_shape_t`.
    MemorySegment shape(long[] dims) {
        long sizes = dims.length == 0 ? 0 : arena.allocateFrom(JAVA_LONG, dims).address();
        return arena.allocateFrom(JAVA_LONG, dims.length, sizes);
    }

    @Override
    public void close() {
        arena.close();
    }
}
