package dev.ovdsl.runtime;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The checks on memory that a caller lends to the device.
final class Buffers {
    private Buffers() {}

    /// Whether the device can use the array where it lies.
    static boolean isLendable(NdArray array) {
        MemorySegment bytes = array.bytes();
        int alignment = Math.max(array.type().bits() / Byte.SIZE, 1);
        return array.type() != ElementType.STRING
                && bytes.isNative()
                && bytes.address() != 0
                && bytes.address() % alignment == 0;
    }

    /// The buffers in the order of the outputs, with null for an output that has none.
    static @Nullable NdArray[] check(List<PortInfo> outputs, Map<String, NdArray> buffers, NdArray[] inputs) {
        var targets = new @Nullable NdArray[outputs.size()];
        for (var entry : CompileOptions.given(buffers, "map of buffers").entrySet()) {
            int index = indexOf(outputs, entry.getKey());
            PortInfo port = outputs.get(index);
            NdArray buffer = CompileOptions.given(entry.getValue(), "buffer");
            Signature.checkFit("The buffer for", port, buffer);
            if (!isLendable(buffer) || buffer.bytes().isReadOnly()) {
                throw new InputException("The buffer for \"" + port.name()
                        + "\" must hold numbers in writable, aligned native memory, such as an Arena's");
            }
            if (overlaps(buffer, inputs) || overlaps(buffer, targets)) {
                throw new InputException("The buffer for \"" + port.name() + "\" overlaps another array of the call");
            }
            targets[index] = buffer;
        }
        return targets;
    }

    private static int indexOf(List<PortInfo> outputs, String name) {
        for (int i = 0; i < outputs.size(); i++) {
            if (outputs.get(i).name().equals(name)) {
                return i;
            }
        }
        throw new InputException("The model has no output \"" + name + "\"; it gives " + outputs);
    }

    private static boolean overlaps(NdArray buffer, @Nullable NdArray[] others) {
        for (NdArray other : others) {
            if (other != null
                    && buffer.bytes().asOverlappingSlice(other.bytes()).isPresent()) {
                return true;
            }
        }
        return false;
    }
}
