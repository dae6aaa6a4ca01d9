package dev.ovdsl.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.function.IntSupplier;

/// The ways to run a request to its end.
///
/// With a single thread, the CPU plugin's own `infer` swallows every error: it reports success, leaves garbage in the
/// outputs, and keeps the failed work to do it again in the thread's next call, when its request may be gone.
enum Inference {
    /// On the caller's thread.
    DIRECT,

    /// On a thread of the device, which costs some microseconds and does report errors.
    HANDED_OVER;

    /// [#startAndWait] as a C function, since only one native call can hold arenas. Linked when first used.
    private static final class Upcall {
        static final MemorySegment START_AND_WAIT = link();

        @SuppressWarnings("restricted")
        private static MemorySegment link() {
            var descriptor = FunctionDescriptor.of(JAVA_INT, JAVA_LONG);
            try {
                var target =
                        MethodHandles.lookup().findStatic(Inference.class, "startAndWait", descriptor.toMethodType());
                return Linker.nativeLinker().upcallStub(target, descriptor, Arena.global());
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
    }

    /// The way for a compiled model. A device that stands for others, such as `AUTO`, does not tell its threads.
    static Inference of(Target target, Handle compiled) {
        boolean mayHaveOneThread = target.device().equals("CPU")
                ? CompiledModel.property(compiled, "INFERENCE_NUM_THREADS").equals("1")
                : target.mayRunOn("CPU");
        return mayHaveOneThread ? HANDED_OVER : DIRECT;
    }

    /// Runs the request and returns the status.
    int run(long request) {
        return this == DIRECT ? CApi.INFER_REQUEST_INFER.status(request, 0) : startAndWait(request);
    }

    /// [#run], during which the arenas of `held` cannot be closed.
    IntSupplier holding(long request, MemorySegment[] held) {
        return CApi.holding(this == DIRECT ? CApi.INFER_REQUEST_INFER.entry() : Upcall.START_AND_WAIT, request, held);
    }

    private static int startAndWait(long request) {
        int status = CApi.INFER_REQUEST_START_ASYNC.status(request, 0);
        return status == CApi.OK ? CApi.INFER_REQUEST_WAIT.status(request, 0) : status;
    }
}
