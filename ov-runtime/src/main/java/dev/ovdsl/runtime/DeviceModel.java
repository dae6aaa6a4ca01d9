package dev.ovdsl.runtime;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The native side of a [CompiledModel], which is compiled again when a failed call has spoiled it.
///
/// The CPU remembers each node's sizes from call to call, for all requests together. A call that fails leaves them half
/// updated, and later calls then fail or read outside their tensors. Only a new compilation clears them.
final class DeviceModel implements AutoCloseable {
    private final Map<String, String> properties;
    private final Target target;
    private final Inference inference;

    /// Null unless a failed call can spoil the model.
    private final @Nullable NativeModel source;

    private final Turns turns;
    private Handle compiled;
    private volatile boolean closed;

    /// Counts the times that the model was spoiled.
    private volatile int generation;

    private int compiledGeneration;

    /// Compiles `model`. It is `dynamic` if any of its sizes may differ from call to call.
    DeviceModel(
            NativeModel model, List<PortInfo> inputs, boolean dynamic, Target target, Map<String, String> properties) {
        this.properties = properties;
        this.target = target;
        compiled = model.compile(target.device(), properties);
        inference = Inference.of(target, compiled);
        source = dynamic && target.mayRunOn("CPU") ? model.shared() : null;
        turns = new Turns(source != null && callsAtOnce() == 1, inputs);
    }

    /// How many calls the device can work on at once.
    int callsAtOnce() {
        return Integer.parseInt(property("OPTIMAL_NUMBER_OF_INFER_REQUESTS"));
    }

    /// Whether a call that ends early, by an error or by being cancelled, spoils the model.
    boolean isFragile() {
        return source != null;
    }

    synchronized String property(String key) {
        return CompiledModel.property(compiled, key);
    }

    synchronized NativeRequest newRequest(List<PortInfo> inputs, List<PortInfo> outputs) {
        int wanted = generation;
        if (source != null && compiledGeneration != wanted) {
            Handle fresh = source.compile(target.device(), properties);
            compiled.close();
            compiled = fresh;
            compiledGeneration = wanted;
        }
        return new NativeRequest(compiled, wanted, inference, inputs, outputs);
    }

    /// Whether the request belongs to a compilation that was spoiled.
    boolean isStale(NativeRequest request) {
        return request.generation() != generation;
    }

    /// Runs a loaded request by `infer`, or throws the error that `repeat` gives again.
    ///
    /// @param repeatable whether the caller can make the call again [#alone], with a new request
    /// @return false if another call's failure may have touched this one, so that its outcome means nothing
    boolean run(NativeRequest request, IntSupplier infer, IntSupplier repeat, boolean repeatable) {
        if (source == null) {
            int mark = LastError.mark();
            return succeeded(infer.getAsInt(), mark, repeat);
        }
        Lock turn = turns.of(request);
        turn.lock();
        try {
            if (isStale(request)) {
                return false;
            }
            int mark = LastError.mark();
            int status = infer.getAsInt();
            if (status == CApi.OK) {
                turns.succeeded(request);
                return !isStale(request);
            }
            spoil(request);
            turns.failed();
            return (turns.isAlone() || !repeatable) && succeeded(status, mark, repeat);
        } finally {
            turn.unlock();
        }
    }

    /// Makes a call while no other runs, so that its outcome is its own.
    <T> T alone(Supplier<@Nullable T> call) {
        turns.alone().lock();
        try {
            return requireNonNull(call.get());
        } finally {
            turns.alone().unlock();
        }
    }

    void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The compiled model is closed");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        compiled.close();
        if (source != null) {
            source.close();
        }
    }

    private synchronized void spoil(NativeRequest request) {
        if (!isStale(request)) {
            generation = request.generation() + 1;
        }
    }

    /// A repeat that works proves nothing, since the first try may have changed state.
    private static boolean succeeded(int status, int mark, IntSupplier repeat) {
        if (status == CApi.OK) {
            return true;
        }
        try {
            LastError.throwUnlessRepeatWorks(CApi.INFER_REQUEST_INFER, status, mark, repeat);
        } catch (DeviceException e) {
            throw new DeviceException("Running the model failed: " + e.getMessage());
        }
        throw new DeviceException("Running the model failed with the status " + status + ", but only once");
    }
}
