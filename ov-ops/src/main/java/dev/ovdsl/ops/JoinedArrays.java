package dev.ovdsl.ops;

import com.google.common.base.Suppliers;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/// The memory of arrays that follow one another. It is made when it is first needed.
final class JoinedArrays {
    private final List<NdArray> parts;
    private final Supplier<MemorySegment> bytes = Suppliers.memoize(this::copy);

    JoinedArrays(List<NdArray> arrays) {
        this.parts = arrays.stream().flatMap(array -> array.parts().stream()).toList();
    }

    /// The sizes of the whole, after checking that the arrays fit together.
    static long[] dims(List<NdArray> arrays) {
        Problem.require(!arrays.isEmpty(), "there are no arrays to join");
        NdArray first = arrays.getFirst();
        Problem.require(
                first.rank() > 0
                        && first.type() != ElementType.STRING
                        && first.type().bits() >= Byte.SIZE,
                "only arrays with an axis and with whole bytes for each element can be joined, not %s%s",
                first.type(),
                first.shape());
        long[] dims = first.dims();
        dims[0] = 0;
        for (NdArray array : arrays) {
            Problem.require(
                    array.type() == first.type()
                            && array.rank() == dims.length
                            && Arrays.equals(array.dims(), 1, dims.length, dims, 1, dims.length),
                    "%s%s cannot be joined to %s%s",
                    array.type(),
                    array.shape(),
                    first.type(),
                    first.shape());
            dims[0] += array.dims()[0];
        }
        return dims;
    }

    List<NdArray> parts() {
        return parts;
    }

    /// Some elements, at least one, as a vector and with nothing copied.
    NdArray range(long from, long to) {
        var pieces = new ArrayList<NdArray>();
        long start = 0;
        for (NdArray part : parts) {
            long length = part.size();
            if (start < to && start + length > from) {
                pieces.add(part.reshape(length).slice(Math.max(from - start, 0), Math.min(to - start, length)));
            }
            start += length;
        }
        return pieces.size() == 1 ? pieces.getFirst() : NdArray.join(pieces);
    }

    MemorySegment bytes() {
        return bytes.get();
    }

    private MemorySegment copy() {
        MemorySegment whole = Storage.allocate(
                parts.getFirst().type(), parts.stream().mapToLong(NdArray::size).sum());
        long end = 0;
        for (NdArray part : parts) {
            MemorySegment.copy(part.bytes(), 0, whole, end, part.byteSize());
            end += part.byteSize();
        }
        return whole.asReadOnly();
    }
}
