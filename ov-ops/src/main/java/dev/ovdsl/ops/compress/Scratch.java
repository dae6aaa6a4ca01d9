package dev.ovdsl.ops.compress;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/// One thread's block of weights, and the buffers that it uses again for each block.
final class Scratch {
    private final Map<Integer, Groups> groupsBySize = new HashMap<>();
    private float[] values = new float[0];
    private byte[] bytes = new byte[0];
    private int count;

    void load(WeightMatrix matrix, long first, int rows) {
        count = rows * matrix.columns();
        if (values.length < count) {
            values = new float[count];
            bytes = new byte[Math.multiplyExact(count, Float.BYTES)];
        }
        matrix.read(first, rows, values);
    }

    float[] values() {
        return values;
    }

    int count() {
        return count;
    }

    /// The block in groups of `size` neighbours.
    Groups groups(int size) {
        Groups groups = groupsBySize.get(size);
        if (groups == null || groups.capacity() < count / size) {
            groups = new Groups(size, values.length / size);
            groupsBySize.put(size, groups);
        }
        groups.load(values, count / size);
        return groups;
    }

    /// Room for the encoded block.
    byte[] bytes() {
        return bytes;
    }

    /// The first of the [#bytes].
    ByteBuffer output(int length) {
        return ByteBuffer.wrap(bytes, 0, length).order(ByteOrder.LITTLE_ENDIAN);
    }
}
