package dev.ovdsl.runtime;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import java.lang.foreign.MemorySegment;

/// Makes and reads `ov_tensor_t`s. The caller frees what it makes; `out` is two words of native memory that it lends.
final class Tensors {
    private static final ElementType[] TYPES = ElementType.values();

    private Tensors() {}

    /// The C API numbers the types in the order of [ElementType], from 1.
    static int code(ElementType type) {
        return type.ordinal() + 1;
    }

    static ElementType type(int code) {
        if (code < 1 || code > TYPES.length) {
            throw new DeviceException("An input or output of the model has no fixed element type");
        }
        return TYPES[code - 1];
    }

    /// A tensor that owns its memory.
    static long create(ElementType type, long... dims) {
        try (var scratch = new Scratch()) {
            CApi.TENSOR_CREATE.call(code(type), scratch.shape(dims), scratch.out, 0);
            return scratch.result();
        }
    }

    /// A tensor over the memory of a native array.
    static long borrow(NdArray array) {
        try (var scratch = new Scratch()) {
            long data = array.bytes().address();
            CApi.TENSOR_CREATE_FROM_HOST_PTR.call(code(array.type()), scratch.shape(array.dims()), data, scratch.out);
            return scratch.result();
        }
    }

    /// A tensor with a copy of a string array.
    static long ofStrings(NdArray array) {
        if (array.size() == 0) {
            return create(ElementType.STRING, array.dims());
        }
        try (var scratch = new Scratch()) {
            long strings = scratch.words(array.size());
            for (long i = 0; i < array.size(); i++) {
                Memory.setWord(strings, i, scratch.string(array.getString(i)));
            }
            CApi.TENSOR_CREATE_FROM_STRING_ARRAY.call(strings, array.size(), scratch.shape(array.dims()), scratch.out);
            return scratch.result();
        }
    }

    static long[] dims(long tensor, long out) {
        // The C API cannot describe the shape of a scalar, and says so with this status.
        if (CApi.TENSOR_GET_SHAPE.status(tensor, out) == CApi.BAD_ARGUMENT) {
            return new long[0];
        }
        var dims = new long[(int) Memory.word(out, 0)];
        for (int axis = 0; axis < dims.length; axis++) {
            dims[axis] = Memory.word(Memory.word(out, 1), axis);
        }
        CApi.SHAPE_FREE.on(out);
        return dims;
    }

    static long byteSize(long tensor, long out) {
        CApi.TENSOR_GET_BYTE_SIZE.call(tensor, out);
        return Memory.word(out, 0);
    }

    static long data(long tensor, long out) {
        CApi.TENSOR_DATA.call(tensor, out);
        return Memory.word(out, 0);
    }

    /// A copy of a tensor of numbers whose shape and size in bytes are known.
    static NdArray copy(long tensor, ElementType type, long[] dims, long byteSize, long out) {
        NdArray array = NdArray.allocate(type, dims);
        if (byteSize > 0) {
            MemorySegment target = array.bytes();
            MemorySegment.copy(Memory.ALL, data(tensor, out), target, 0, Math.min(byteSize, target.byteSize()));
        }
        return array;
    }
}
