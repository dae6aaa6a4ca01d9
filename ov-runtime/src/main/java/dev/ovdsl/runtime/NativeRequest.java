package dev.ovdsl.runtime;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/// An `ov_infer_request_t` with the tensors that it reuses from call to call.
///
/// It has one user at a time, who keeps it reachable and does not close it during a call. Only [#cancel] may come
/// from another thread.
final class NativeRequest implements AutoCloseable {
    private static final int EXECUTED = 2;
    private static final int PROFILE_WORDS = 6;

    private final long address;
    private final int generation;
    private final Inference inference;
    private final Slot[] inputs;
    private final Slot[] outputs;
    private final Handle handle;
    private final MemorySegment out = Arena.ofAuto().allocate(2 * Memory.WORD, Memory.WORD);
    private volatile boolean cancelled;

    /// A port and the tensor that we gave it.
    private static final class Slot {
        final ElementType type;

        /// The port's sizes, if the runtime knows them beforehand.
        final long @Nullable [] fixedDims;

        long tensor;
        long[] dims = {};
        long data;
        long byteSize;
        boolean borrowed;

        Slot(PortInfo port) {
            type = port.type();
            fixedDims = port.shape().isStatic() ? port.shape().toLongArray() : null;
        }

        boolean holds(long[] wanted, boolean borrowing) {
            return tensor != 0 && borrowed == borrowing && Arrays.equals(dims, wanted);
        }

        void free() {
            if (tensor != 0) {
                CApi.TENSOR_FREE.on(tensor);
                tensor = 0;
            }
        }
    }

    /// A new request, with fresh state. The ports are as the runtime sees them.
    NativeRequest(
            Handle compiled,
            int generation,
            Inference inference,
            List<PortInfo> inputPorts,
            List<PortInfo> outputPorts) {
        this.generation = generation;
        this.inference = inference;
        Slot[] in = slots(inputPorts);
        Slot[] results = slots(outputPorts);
        inputs = in;
        outputs = results;
        try (var model = compiled.use()) {
            CApi.COMPILED_MODEL_CREATE_INFER_REQUEST.call(model.address, out.address());
            address = Memory.word(out.address(), 0);
            handle = new Handle("request", address, request -> free(request, in, results), model);
        }
    }

    /// Which of a [DeviceModel]'s compilations this belongs to.
    int generation() {
        return generation;
    }

    /// The sizes of all inputs, one after another.
    List<Long> inputSizes() {
        return Arrays.stream(inputs)
                .flatMapToLong(input -> Arrays.stream(input.dims))
                .boxed()
                .toList();
    }

    /// Copies an input into the request.
    void setInput(int index, NdArray array) {
        Slot slot = inputs[index];
        long[] dims = array.dims();
        if (slot.type == ElementType.STRING) {
            setInputTensor(index, Tensors.ofStrings(array), dims);
            return;
        }
        if (!slot.holds(dims, false)) {
            setInputTensor(index, Tensors.create(slot.type, dims), dims);
            slot.data = slot.byteSize == 0 ? 0 : Tensors.data(slot.tensor, out.address());
        }
        MemorySegment bytes = array.bytes();
        MemorySegment.copy(bytes, 0, Memory.ALL, slot.data, Math.min(bytes.byteSize(), slot.byteSize));
    }

    /// Hands over a tensor as an input.
    void setInputTensor(int index, long tensor, long[] dims) {
        attach(CApi.INFER_REQUEST_SET_INPUT_TENSOR_BY_INDEX, index, inputs[index], tensor, dims);
    }

    /// Lets the device read an input where it lies.
    void lendInput(int index, NdArray array) {
        lend(CApi.INFER_REQUEST_SET_INPUT_TENSOR_BY_INDEX, index, inputs[index], array);
    }

    /// Lets the device write an output straight into `array`, unless it may be an input. An empty input has no address
    /// to be known by.
    void lendOutput(int index, NdArray array) {
        if (outputs[index].borrowed
                || (!isAnInput(index) && Arrays.stream(inputs).allMatch(input -> input.byteSize > 0))) {
            lend(CApi.INFER_REQUEST_SET_OUTPUT_TENSOR_BY_INDEX, index, outputs[index], array);
        }
    }

    /// After the call, the result in the `array` that was given to [#lendOutput].
    NdArray lentOutput(int index, NdArray array) {
        if (!outputs[index].borrowed) {
            MemorySegment result = output(index).bytes();
            if (result.byteSize() > array.bytes().byteSize()) {
                throw new InputException("The buffer of output " + index + " is too small for its result");
            }
            array.bytes().copyFrom(result);
        }
        return NdArray.wrap(array.type(), array.bytes(), outputDims(index));
    }

    /// Makes sure that an output goes to the request's own memory.
    void ownOutput(int index) {
        Slot slot = outputs[index];
        boolean unset = slot.tensor == 0 && slot.fixedDims != null && slot.type != ElementType.STRING;
        if (slot.borrowed || (unset && !isAnInput(index))) {
            long[] dims = slot.fixedDims == null ? slot.dims : slot.fixedDims;
            attach(CApi.INFER_REQUEST_SET_OUTPUT_TENSOR_BY_INDEX, index, slot, Tensors.create(slot.type, dims), dims);
        }
    }

    int infer() {
        return inference.run(address);
    }

    /// [#infer], during which the arenas of `held` cannot be closed.
    IntSupplier inferHolding(MemorySegment[] held) {
        return inference.holding(address, held);
    }

    void start() {
        CApi.INFER_REQUEST_START_ASYNC.call(address, 0);
    }

    /// Waits for what [#start] began. After a failure it gives the same error each time.
    int await() {
        return CApi.INFER_REQUEST_WAIT.status(address, 0);
    }

    boolean wasCancelled() {
        return cancelled;
    }

    void cancel() {
        cancelled = true;
        try (var request = handle.use()) {
            CApi.INFER_REQUEST_CANCEL.on(request.address);
        }
    }

    /// A copy of an output of numbers.
    NdArray output(int index) {
        Slot slot = outputs[index];
        long scratch = out.address();
        // A loop with no trips can empty even an output whose shape is fixed.
        if (slot.fixedDims != null && slot.tensor != 0 && Tensors.byteSize(slot.tensor, scratch) == slot.byteSize) {
            return Tensors.copy(slot.tensor, slot.type, slot.fixedDims, slot.byteSize, scratch);
        }
        long tensor = outputTensor(index);
        try {
            return Tensors.copy(tensor, slot.type, dims(tensor), Tensors.byteSize(tensor, scratch), scratch);
        } finally {
            CApi.TENSOR_FREE.on(tensor);
        }
    }

    /// The sizes that an output got in the last call.
    long[] outputDims(int index) {
        long tensor = outputTensor(index);
        try {
            return dims(tensor);
        } finally {
            CApi.TENSOR_FREE.on(tensor);
        }
    }

    /// An output's tensor, which the caller frees.
    long outputTensor(int index) {
        CApi.INFER_REQUEST_GET_OUTPUT_TENSOR_BY_INDEX.call(address, index, out.address());
        return Memory.word(out.address(), 0);
    }

    /// Reads a list of `ov_profiling_info_t`: status, wall and CPU microseconds, name, kernel and type.
    List<NodeProfile> profile() {
        long list = out.address();
        CApi.INFER_REQUEST_GET_PROFILING_INFO.call(address, list);
        try {
            var nodes = new ArrayList<NodeProfile>();
            for (long i = 0; i < Memory.word(list, 1); i++) {
                long node = Memory.word(list, 0) + i * PROFILE_WORDS * Memory.WORD;
                if (Memory.enumValue(node) == EXECUTED) {
                    nodes.add(new NodeProfile(
                            Memory.string(Memory.word(node, 3)),
                            Memory.string(Memory.word(node, 5)),
                            Memory.string(Memory.word(node, 4)),
                            Duration.of(Memory.word(node, 1), ChronoUnit.MICROS)));
                }
            }
            return List.copyOf(nodes);
        } finally {
            CApi.PROFILING_INFO_LIST_FREE.on(list);
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public void close() {
        handle.close();
    }

    /// Whether an output is an input, since the plugin left no op between them. The two then have one tensor, and
    /// setting the output's would replace the input.
    private boolean isAnInput(int output) {
        long tensor = outputTensor(output);
        try {
            long data = Tensors.byteSize(tensor, out.address()) == 0 ? 0 : Tensors.data(tensor, out.address());
            for (Slot input : inputs) {
                if (data != 0 && input.data == data) {
                    return true;
                }
            }
            return false;
        } finally {
            CApi.TENSOR_FREE.on(tensor);
        }
    }

    private long[] dims(long tensor) {
        return Tensors.dims(tensor, out.address());
    }

    private void lend(CApi setter, int index, Slot slot, NdArray array) {
        long[] dims = array.dims();
        long data = array.bytes().address();
        if (!slot.holds(dims, true) || slot.data != data) {
            attach(setter, index, slot, Tensors.borrow(array), dims);
            slot.data = data;
            slot.borrowed = true;
        }
    }

    private void attach(CApi setter, int index, Slot slot, long tensor, long[] dims) {
        try {
            setter.call(address, index, tensor);
        } catch (RuntimeException e) {
            CApi.TENSOR_FREE.on(tensor);
            throw e;
        }
        slot.free();
        slot.tensor = tensor;
        slot.dims = dims;
        slot.borrowed = false;
        slot.byteSize = Tensors.byteSize(tensor, out.address());
    }

    private static Slot[] slots(List<PortInfo> ports) {
        var slots = new Slot[ports.size()];
        Arrays.setAll(slots, i -> new Slot(ports.get(i)));
        return slots;
    }

    private static void free(long request, Slot[] inputs, Slot[] outputs) {
        CApi.INFER_REQUEST_FREE.on(request);
        for (Slot[] slots : List.of(inputs, outputs)) {
            for (Slot slot : slots) {
                slot.free();
            }
        }
    }
}
