package dev.ovdsl.runtime;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A model ready to run on a device. Any number of threads may call it at once.
///
/// It stays usable after its [Core] is closed. A call under way while it is closed finishes or throws.
public final class CompiledModel implements AutoCloseable {
    private final DeviceModel device;
    private final Ports ports;
    private final Signature signature;
    private final @Nullable StringOutput[] strings;
    private final boolean stateful;
    private final boolean profiling;
    private final RequestPool idle = new RequestPool();
    private @Nullable AsyncCalls async;

    /// The ports as the user declared them, and as the runtime sees them: without names of sizes, and often less exact.
    record Ports(List<PortInfo> inputs, List<PortInfo> outputs, List<PortInfo> rawInputs, List<PortInfo> rawOutputs) {}

    CompiledModel(DeviceModel device, Ports ports, @Nullable StringOutput[] strings, boolean stateful, Target target) {
        this.device = device;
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
        return call(check(inputs), this::infer);
    }

    /// Like [#run], but returns at once. Inputs that do not fit throw here, and must stay unchanged until the future
    /// is done. Cancelling the future drops waiting work, and stops running work unless its shapes vary on the CPU.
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
        return device.property(key);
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
        device.close();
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
        device.checkOpen();
        return signature.check(inputs);
    }

    void checkProfiling() {
        if (!profiling) {
            throw new OvException("No times were recorded: compile the model with o -> o.profiling()");
        }
    }

    NativeRequest freshRequest() {
        return device.newRequest(ports.rawInputs, ports.rawOutputs);
    }

    DeviceModel device() {
        return device;
    }

    /// Runs the model on an idle request. `infer` says whether the outcome counts, as [DeviceModel#run] does.
    Map<String, NdArray> call(NdArray[] inputs, Predicate<NativeRequest> infer) {
        Map<String, NdArray> results = attempt(inputs, infer);
        return results != null ? results : device.alone(() -> attempt(inputs, infer));
    }

    private @Nullable Map<String, NdArray> attempt(NdArray[] inputs, Predicate<NativeRequest> infer) {
        NativeRequest request = borrow();
        Map<String, NdArray> results = null;
        try {
            load(request, inputs);
            results = infer.test(request) ? results(request) : null;
            return results;
        } finally {
            // The C API cannot reset state, and a failed call may leave anything behind.
            if (results != null && !stateful && !request.wasCancelled()) {
                idle.giveBack(request);
            } else {
                request.close();
            }
        }
    }

    private boolean infer(NativeRequest request) {
        IntSupplier infer = request::infer;
        return device.run(request, infer, infer, true);
    }

    private NativeRequest borrow() {
        NativeRequest request = idle.take();
        for (; request != null && device.isStale(request); request = idle.take()) {
            request.close();
        }
        return request != null ? request : freshRequest();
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

    private AsyncCalls async() {
        synchronized (idle) {
            device.checkOpen();
            if (async == null) {
                async = new AsyncCalls(this, device.callsAtOnce());
            }
            return async;
        }
    }
}
