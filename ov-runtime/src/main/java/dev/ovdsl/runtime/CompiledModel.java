package dev.ovdsl.runtime;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/// A model ready to run on a device. Any number of threads may call it at once.
///
/// It stays usable after its [Core] is closed. A call under way while it is closed finishes or throws.
public final class CompiledModel implements AutoCloseable {
    private final Handle handle;
    private final Inference inference;
    private final Ports ports;
    private final Signature signature;
    private final @Nullable StringOutput[] strings;
    private final boolean stateful;
    private final boolean profiling;
    private final RequestPool idle = new RequestPool();
    private @Nullable AsyncCalls async;

    /// The ports as the user declared them, and as the runtime sees them: without names of sizes, and often less exact.
    record Ports(List<PortInfo> inputs, List<PortInfo> outputs, List<PortInfo> rawInputs, List<PortInfo> rawOutputs) {}

    CompiledModel(Handle handle, Ports ports, @Nullable StringOutput[] strings, boolean stateful, Target target) {
        this.handle = handle;
        this.inference = Inference.of(target, handle);
        this.ports = ports;
        this.signature = new Signature(ports.inputs);
        this.strings = strings;
        this.stateful = stateful;
        this.profiling = target.options().isProfiling();
    }

    /// The inputs, in the model's order.
    public List<PortInfo> inputs() {
        return ports.inputs;
    }

    /// The outputs, in the model's order.
    public List<PortInfo> outputs() {
        return ports.outputs;
    }

    /// Whether the model has state, which an [InferRequest] keeps from call to call.
    public boolean isStateful() {
        return stateful;
    }

    /// Runs the model and returns its outputs by name, in the model's order. They are the caller's own: later calls and
    /// closing leave them as they are. A stateful model starts from its initial state each time.
    public Map<String, NdArray> run(Map<String, NdArray> inputs) {
        NdArray[] arrays = check(inputs);
        NativeRequest request = borrow();
        boolean sound = false;
        try {
            load(request, arrays);
            int mark = LastError.mark();
            int status = request.infer();
            if (status != CApi.OK) {
                throw failure(status, mark, request::infer);
            }
            Map<String, NdArray> results = results(request);
            sound = true;
            return results;
        } finally {
            giveBack(request, sound);
        }
    }

    /// Like [#run], but returns at once. Inputs that do not fit throw here, and must stay unchanged until the future
    /// is done. Cancelling the future stops the work, whether it is waiting or running.
    public CompletableFuture<Map<String, NdArray>> runAsync(Map<String, NdArray> inputs) {
        NdArray[] arrays = check(inputs);
        return async().submit(arrays);
    }

    /// A request of the caller's own, which keeps state between calls and can work in the caller's memory.
    public InferRequest newRequest() {
        return new InferRequest(this);
    }

    /// Runs the model once and returns the time of each node, in the order of execution. The model must have been
    /// compiled with [CompileOptions#profiling].
    public List<NodeProfile> profile(Map<String, NdArray> inputs) {
        try (var request = newRequest()) {
            request.run(inputs);
            return request.profile();
        }
    }

    /// A property of the compiled model, such as `NUM_STREAMS` or `LOADED_FROM_CACHE`.
    public String property(String key) {
        return property(handle, key);
    }

    static String property(Handle handle, String key) {
        try (var model = handle.use();
                var scratch = new Scratch()) {
            long name = scratch.string(CompileOptions.given(key, "property's key"));
            CApi.COMPILED_MODEL_GET_PROPERTY.call(model.address, name, scratch.out);
            return Memory.takeString(scratch.result());
        }
    }

    @Override
    public void close() {
        handle.close();
        idle.close();
        synchronized (idle) {
            if (async != null) {
                async.close();
            }
        }
        for (StringOutput output : strings) {
            if (output != null) {
                output.close();
            }
        }
    }

    NdArray[] check(Map<String, NdArray> inputs) {
        handle.checkOpen();
        return signature.check(inputs);
    }

    void checkProfiling() {
        if (!profiling) {
            throw new OvException("No times were recorded: compile the model with o -> o.profiling()");
        }
    }

    NativeRequest freshRequest() {
        return new NativeRequest(handle, inference, ports.rawInputs, ports.rawOutputs);
    }

    NativeRequest borrow() {
        NativeRequest request = idle.take();
        return request != null ? request : freshRequest();
    }

    /// The C API cannot reset state, and a failed call may leave anything behind: such requests are not used again.
    void giveBack(NativeRequest request, boolean sound) {
        if (sound && !stateful) {
            idle.giveBack(request);
        } else {
            request.close();
        }
    }

    void load(NativeRequest request, NdArray[] inputs) {
        for (int i = 0; i < inputs.length; i++) {
            request.setInput(i, inputs[i]);
        }
        for (int i = 0; i < strings.length; i++) {
            request.ownOutput(i);
        }
    }

    Map<String, NdArray> results(NativeRequest request) {
        Map<String, NdArray> results = LinkedHashMap.newLinkedHashMap(strings.length);
        for (int i = 0; i < strings.length; i++) {
            results.put(ports.outputs.get(i).name(), result(request, i));
        }
        return results;
    }

    NdArray result(NativeRequest request, int index) {
        StringOutput text = strings[index];
        return text == null ? request.output(index) : text.read(request, index);
    }

    /// The error of a failed inference. A repeat that works proves nothing, since the first try may have changed state.
    static DeviceException failure(int status, int mark, IntSupplier repeat) {
        try {
            LastError.throwUnlessRepeatWorks(CApi.INFER_REQUEST_INFER, status, mark, repeat);
            return new DeviceException("Running the model failed with the status " + status + ", but only once");
        } catch (DeviceException e) {
            return new DeviceException("Running the model failed: " + e.getMessage());
        }
    }

    private AsyncCalls async() {
        synchronized (idle) {
            handle.checkOpen();
            if (async == null) {
                async = new AsyncCalls(this, Integer.parseInt(property("OPTIMAL_NUMBER_OF_INFER_REQUESTS")));
            }
            return async;
        }
    }
}
