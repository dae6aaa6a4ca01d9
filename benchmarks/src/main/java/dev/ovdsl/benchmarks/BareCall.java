package dev.ovdsl.benchmarks;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ovdsl.runtime.loader.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/// The least that a call can cost: `ov_infer_request_infer` on the request's own buffers, with none of our checks.
@SuppressWarnings("restricted")
final class BareCall {
    private static final Arena FOREVER = Arena.global();
    private static final MethodHandle INFER = function("ov_infer_request_infer", ADDRESS);

    private BareCall() {}

    /// A call of the model in `xml`, whose input and output both have the size of `x`.
    static Callable<float[]> of(Path xml, float[] x) {
        MemorySegment settings = FOREVER.allocate(ADDRESS, 4);
        settings.setAtIndex(ADDRESS, 0, FOREVER.allocateFrom("EXECUTION_MODE_HINT"));
        settings.setAtIndex(ADDRESS, 1, FOREVER.allocateFrom("ACCURACY"));
        settings.setAtIndex(ADDRESS, 2, FOREVER.allocateFrom("ENABLE_CPU_PINNING"));
        settings.setAtIndex(ADDRESS, 3, FOREVER.allocateFrom("NO"));
        MemorySegment core = create("ov_core_create");
        MemorySegment model =
                create("ov_core_read_model", core, FOREVER.allocateFrom(xml.toString()), MemorySegment.NULL);
        MemorySegment compiled =
                create("ov_core_compile_model_props", core, model, FOREVER.allocateFrom("CPU"), 2L, settings);
        MemorySegment request = create("ov_compiled_model_create_infer_request", compiled);
        long bytes = x.length * JAVA_FLOAT.byteSize();
        MemorySegment in = create("ov_tensor_data", create("ov_infer_request_get_input_tensor", request))
                .reinterpret(bytes);
        MemorySegment out = create("ov_tensor_data", create("ov_infer_request_get_output_tensor", request))
                .reinterpret(bytes);
        return () -> {
            MemorySegment.copy(x, 0, in, JAVA_FLOAT, 0, x.length);
            try {
                check((int) INFER.invokeExact(request));
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
            return out.toArray(JAVA_FLOAT);
        };
    }

    /// Calls a function that returns a pointer through its last parameter.
    private static MemorySegment create(String name, Object... given) {
        MemorySegment result = FOREVER.allocate(ADDRESS);
        var args = new ArrayList<>(List.of(given));
        args.add(result);
        MemoryLayout[] layouts = args.stream()
                .map(arg -> arg instanceof Long ? JAVA_LONG : ADDRESS)
                .toArray(MemoryLayout[]::new);
        try {
            check((int) function(name, layouts).invokeWithArguments(args));
        } catch (Throwable e) {
            throw new IllegalStateException(name, e);
        }
        return result.get(ADDRESS, 0);
    }

    private static MethodHandle function(String name, MemoryLayout... parameters) {
        return Linker.nativeLinker()
                .downcallHandle(NativeLibrary.load().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, parameters));
    }

    private static void check(int status) {
        if (status != 0) {
            throw new IllegalStateException("OpenVINO's status is " + status);
        }
    }
}
