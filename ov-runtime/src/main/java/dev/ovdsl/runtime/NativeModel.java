package dev.ovdsl.runtime;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Shape;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// A model that the runtime has read and can compile. It keeps the core alive.
final class NativeModel implements AutoCloseable {
    private final Handle.Use core;
    private final long address;
    private final Handle handle;

    private NativeModel(Handle.Use core, long address) {
        this(core, address, new Handle("model", address, CApi.MODEL_FREE::on, core));
    }

    private NativeModel(Handle.Use core, long address, Handle handle) {
        this.core = core;
        this.address = address;
        this.handle = handle;
    }

    /// Reads IR from memory. `weights` fills a tensor that the runtime owns, since it borrows the weights for good.
    static NativeModel read(Handle.Use core, byte[] xml, long weightBytes, Consumer<MemorySegment> weights) {
        long tensor = Tensors.create(ElementType.U8, Math.max(weightBytes, 1));
        try (var scratch = new Scratch()) {
            long data = Tensors.data(tensor, scratch.out);
            HugePages.advise(data, weightBytes);
            weights.accept(Memory.ALL.asSlice(data, weightBytes));
            CApi.CORE_READ_MODEL_FROM_MEMORY_BUFFER.call(
                    core.address, scratch.bytes(xml), xml.length, tensor, scratch.out, 0);
            return new NativeModel(core, scratch.result());
        } finally {
            CApi.TENSOR_FREE.on(tensor);
        }
    }

    static NativeModel read(Handle.Use core, Path file) {
        try (var scratch = new Scratch()) {
            CApi.CORE_READ_MODEL.call(core.address, scratch.string(file.toString()), 0, scratch.out, 0, 0);
            return new NativeModel(core, scratch.result());
        }
    }

    /// The same model for a compiled one to keep. It is freed once both this and the result are closed.
    NativeModel shared() {
        try (var use = handle.use()) {
            return new NativeModel(core, address, new Handle("compiled model", address, _ -> {}, use));
        }
    }

    /// The CPU fuses a chain of elementwise ops into one kernel, and fails if that needs more registers than it has.
    Handle compile(String device, Map<String, String> properties) {
        try {
            return compileWith(device, properties);
        } catch (DeviceException e) {
            if (!String.valueOf(e.getMessage()).contains("Can't allocate registers for a snippet")) {
                throw e;
            }
            var unfused = new LinkedHashMap<>(properties);
            unfused.put("SNIPPETS_MODE", "DISABLE");
            return compileWith(device, unfused);
        }
    }

    private Handle compileWith(String device, Map<String, String> properties) {
        try (var _ = handle.use();
                var scratch = new Scratch()) {
            long pairs = scratch.properties(properties);
            CApi.CORE_COMPILE_MODEL_PROPS.call(
                    core.address, address, scratch.string(device), properties.size(), pairs, scratch.out);
            return new Handle("compiled model", scratch.result(), CApi.COMPILED_MODEL_FREE::on, core);
        }
    }

    List<PortInfo> inputs() {
        return ports(CApi.MODEL_INPUTS_SIZE, CApi.MODEL_CONST_INPUT_BY_INDEX, "input");
    }

    List<PortInfo> outputs() {
        return ports(CApi.MODEL_OUTPUTS_SIZE, CApi.MODEL_CONST_OUTPUT_BY_INDEX, "output");
    }

    @Override
    public void close() {
        handle.close();
    }

    private List<PortInfo> ports(CApi size, CApi byIndex, String kind) {
        try (var scratch = new Scratch()) {
            size.call(address, scratch.out);
            long count = scratch.result();
            var ports = new ArrayList<PortInfo>();
            for (int i = 0; i < count; i++) {
                byIndex.call(address, i, scratch.out);
                long port = scratch.result();
                try {
                    ports.add(new PortInfo(name(port, kind, i, scratch), type(port, scratch), shape(port, scratch)));
                } finally {
                    CApi.OUTPUT_CONST_PORT_FREE.on(port);
                }
            }
            return List.copyOf(ports);
        }
    }

    private static String name(long port, String kind, int index, Scratch scratch) {
        if (CApi.PORT_GET_ANY_NAME.status(port, scratch.out) == CApi.OK) {
            return Memory.takeString(scratch.result());
        }
        LastError.disturb();
        return kind + "_" + index;
    }

    private static ElementType type(long port, Scratch scratch) {
        CApi.PORT_GET_ELEMENT_TYPE.call(port, scratch.out);
        return Tensors.type(Memory.enumValue(scratch.out));
    }

    /// Reads an `ov_partial_shape_t`: the rank's bounds, then a pointer to each size's bounds. No bound is -1.
    private static Shape shape(long port, Scratch scratch) {
        long shape = scratch.words(3);
        CApi.PORT_GET_PARTIAL_SHAPE.call(port, shape);
        try {
            long rank = Memory.word(shape, 0);
            if (rank < 0 || rank != Memory.word(shape, 1)) {
                return Shape.UNKNOWN_RANK;
            }
            var dims = new ArrayList<Dim>();
            for (long axis = 0; axis < rank; axis++) {
                long min = Memory.word(Memory.word(shape, 2), 2 * axis);
                long max = Memory.word(Memory.word(shape, 2), 2 * axis + 1);
                dims.add(Dim.between(Math.max(min, 0), max < 0 ? Dim.UNBOUNDED : max));
            }
            return Shape.ofDims(dims);
        } finally {
            CApi.PARTIAL_SHAPE_FREE.on(shape);
        }
    }
}
