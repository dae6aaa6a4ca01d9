package dev.ovdsl.runtime;

import dev.ovdsl.ops.NdArray;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/// One caller's line to a compiled model. It holds the model's state from call to call, and can work in the caller's
/// own memory. Calls from several threads take turns.
public final class InferRequest implements AutoCloseable {
    /// The linker passes no more segments to one call.
    private static final int MAX_ARENAS = 100;

    private final CompiledModel model;
    private @Nullable NativeRequest request;
    private boolean stateLost;
    private boolean hasRun;
    private List<MemorySegment> held = List.of();
    private @Nullable IntSupplier inferHolding;

    InferRequest(CompiledModel model) {
        this.model = model;
        this.request = model.freshRequest();
    }

    /// Runs the model from the state that the last call left, and returns its outputs, which are the caller's own.
    public synchronized Map<String, NdArray> run(Map<String, NdArray> inputs) {
        return call(open -> {
            model.load(open, model.check(inputs));
            return infer(open, open::infer) ? model.results(open) : null;
        });
    }

    /// Like [#run], with no copies: the device reads the inputs that are in native memory where they lie, and writes
    /// the outputs named in `buffers` into those arrays. Their arenas cannot be closed during the call.
    ///
    /// A buffer is a writable array in native memory. For an output whose shape varies it is the largest to expect,
    /// and the result is a view of its leading elements. Other outputs are returned as by [#run].
    public synchronized Map<String, NdArray> runInPlace(Map<String, NdArray> inputs, Map<String, NdArray> buffers) {
        return call(open -> {
            NdArray[] arrays = model.check(inputs);
            @Nullable NdArray[] targets = Buffers.check(model.outputs(), buffers, arrays);
            return infer(open, lend(open, arrays, targets)) ? results(open, targets) : null;
        });
    }

    /// Returns the model's state to its initial value.
    public synchronized void reset() {
        NativeRequest old = open();
        request = model.freshRequest();
        old.close();
        stateLost = false;
        hasRun = false;
        inferHolding = null;
    }

    /// The time of each node, in the order of execution; empty before the first call. The CPU gives the mean of this
    /// request's calls. The model must have been compiled with [CompileOptions#profiling].
    public synchronized List<NodeProfile> profile() {
        NativeRequest open = open();
        model.checkProfiling();
        return hasRun ? open.profile() : List.of();
    }

    /// Frees the request, after the call under way, if any.
    @Override
    public synchronized void close() {
        if (request != null) {
            request.close();
            request = null;
        }
    }

    private IntSupplier lend(NativeRequest open, NdArray[] inputs, @Nullable NdArray[] targets) {
        var lent = new ArrayList<MemorySegment>();
        for (int i = 0; i < inputs.length; i++) {
            if (Buffers.isLendable(inputs[i])) {
                open.lendInput(i, inputs[i]);
                addIfNewArena(inputs[i].bytes(), lent);
            } else {
                open.setInput(i, inputs[i]);
            }
        }
        for (int i = 0; i < targets.length; i++) {
            NdArray target = targets[i];
            if (target == null) {
                open.ownOutput(i);
            } else {
                open.lendOutput(i, target);
                addIfNewArena(target.bytes(), lent);
            }
        }
        if (inferHolding == null || !sameArenas(lent, held)) {
            inferHolding = open.inferHolding(lent.toArray(new MemorySegment[0]));
            held = lent;
        }
        return inferHolding;
    }

    private static void addIfNewArena(MemorySegment segment, List<MemorySegment> lent) {
        if (!segment.scope().isAlive() || !segment.isAccessibleBy(Thread.currentThread())) {
            throw new IllegalStateException("An array's arena is closed, or belongs to another thread");
        }
        for (MemorySegment other : lent) {
            if (other.scope().equals(segment.scope())) {
                return;
            }
        }
        if (lent.size() == MAX_ARENAS) {
            throw new InputException("The arrays of one call come from more than " + MAX_ARENAS + " arenas");
        }
        lent.add(segment);
    }

    private static boolean sameArenas(List<MemorySegment> a, List<MemorySegment> b) {
        boolean same = a.size() == b.size();
        for (int i = 0; same && i < a.size(); i++) {
            same = a.get(i).scope().equals(b.get(i).scope());
        }
        return same;
    }

    private Map<String, NdArray> results(NativeRequest open, @Nullable NdArray[] targets) {
        Map<String, NdArray> results = LinkedHashMap.newLinkedHashMap(targets.length);
        for (int i = 0; i < targets.length; i++) {
            NdArray target = targets[i];
            results.put(
                    model.outputs().get(i).name(), target == null ? model.result(open, i) : open.lentOutput(i, target));
        }
        return results;
    }

    /// `attempt` gives null if its outcome does not count.
    private Map<String, NdArray> call(Function<NativeRequest, @Nullable Map<String, NdArray>> attempt) {
        try {
            Map<String, NdArray> results = attempt.apply(usable());
            return results != null ? results : model.device().alone(() -> attempt.apply(usable()));
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private boolean infer(NativeRequest open, IntSupplier call) {
        // Stays so if the call throws.
        stateLost = model.isStateful();
        boolean counts = model.device().run(open, call, call, !holdsState());
        stateLost = false;
        hasRun |= counts;
        return counts;
    }

    private boolean holdsState() {
        return hasRun && model.isStateful();
    }

    private NativeRequest usable() {
        NativeRequest open = open();
        if (stateLost) {
            throw new IllegalStateException("A failed call left the state half updated; call reset() first");
        }
        if (model.device().isStale(open)) {
            if (holdsState()) {
                throw new IllegalStateException(
                        "Another request's call failed in the device, and the state went with it; call reset() first");
            }
            reset();
        }
        return open();
    }

    private NativeRequest open() {
        if (request == null) {
            throw new IllegalStateException("The request is closed");
        }
        return request;
    }
}
