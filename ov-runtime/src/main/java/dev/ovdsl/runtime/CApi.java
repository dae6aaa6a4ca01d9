package dev.ovdsl.runtime;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import com.google.common.base.Throwables;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.runtime.loader.NativeLibrary;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/// The functions of OpenVINO's C API that we use: `CORE_CREATE` is `ov_core_create`.
///
/// Nearly all take up to six pointers or integers. Every 64-bit calling convention lets a function ignore further
/// arguments, and a caller the result, so one downcall serves them all. Linking one for each would slow every start.
enum CApi {
    GET_OPENVINO_VERSION,
    VERSION_FREE,
    GET_LAST_ERR_MSG,
    FREE,
    CORE_CREATE,
    CORE_FREE,
    CORE_GET_AVAILABLE_DEVICES,
    AVAILABLE_DEVICES_FREE,
    CORE_GET_PROPERTY,
    CORE_SET_PROPERTIES,
    CORE_READ_MODEL,
    CORE_READ_MODEL_FROM_MEMORY_BUFFER,
    CORE_COMPILE_MODEL_PROPS,
    MODEL_INPUTS_SIZE,
    MODEL_OUTPUTS_SIZE,
    MODEL_CONST_INPUT_BY_INDEX,
    MODEL_CONST_OUTPUT_BY_INDEX,
    MODEL_FREE,
    PORT_GET_ANY_NAME,
    PORT_GET_ELEMENT_TYPE,
    PORT_GET_PARTIAL_SHAPE,
    PARTIAL_SHAPE_FREE,
    OUTPUT_CONST_PORT_FREE,
    COMPILED_MODEL_GET_PROPERTY,
    COMPILED_MODEL_CREATE_INFER_REQUEST,
    COMPILED_MODEL_FREE,
    INFER_REQUEST_SET_INPUT_TENSOR_BY_INDEX,
    INFER_REQUEST_SET_OUTPUT_TENSOR_BY_INDEX,
    INFER_REQUEST_GET_OUTPUT_TENSOR_BY_INDEX,
    INFER_REQUEST_INFER,
    INFER_REQUEST_START_ASYNC,
    INFER_REQUEST_WAIT,
    INFER_REQUEST_CANCEL,
    INFER_REQUEST_GET_PROFILING_INFO,
    PROFILING_INFO_LIST_FREE,
    INFER_REQUEST_FREE,
    TENSOR_CREATE,
    TENSOR_CREATE_FROM_HOST_PTR,
    TENSOR_CREATE_FROM_STRING_ARRAY,
    TENSOR_GET_SHAPE,
    SHAPE_FREE,
    TENSOR_GET_BYTE_SIZE,
    TENSOR_DATA,
    TENSOR_FREE;

    static final int OK = 0;
    static final int CANCELLED = -13;
    static final int BAD_ARGUMENT = -14;

    /// `ov_shape_t`, the one structure that is passed by value.
    static final MemoryLayout SHAPE = MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG);

    private static final MethodHandle WORDS = link(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    private static final MethodHandle SHAPE_SECOND = link(JAVA_LONG, SHAPE, JAVA_LONG, JAVA_LONG);

    /// Linked when first used: few programs pass strings.
    private static final class Strings {
        static final MethodHandle SHAPE_THIRD = link(JAVA_LONG, JAVA_LONG, SHAPE, JAVA_LONG);
    }

    /// Threads may race to set this, since they find the same address.
    @SuppressWarnings("ImmutableEnumChecker")
    private @Nullable MemorySegment entry;

    /// Calls the function and returns its status.
    int status(long a, long b) {
        return (int) invoke(a, b, 0, 0, 0, 0);
    }

    /// Calls a function that frees something, or another with one argument that cannot fail.
    void on(long pointer) {
        invoke(pointer, 0, 0, 0, 0, 0);
    }

    /// Calls a function with no arguments that returns a pointer.
    long pointer() {
        return invoke(0, 0, 0, 0, 0, 0);
    }

    void call(long a, long b) {
        call(a, b, 0, 0, 0, 0);
    }

    void call(long a, long b, long c) {
        call(a, b, c, 0, 0, 0);
    }

    /// Calls the function and throws its error, if any.
    void call(long a, long b, long c, long d, long e, long f) {
        int mark = LastError.mark();
        int status = (int) invoke(a, b, c, d, e, f);
        if (status != OK) {
            LastError.throwUnlessRepeatWorks(this, status, mark, () -> (int) invoke(a, b, c, d, e, f));
        }
    }

    /// Calls a function that takes a shape as its second argument.
    void call(long a, MemorySegment shape, long c, long d) {
        LastError.check(this, () -> {
            try {
                return (int) (long) SHAPE_SECOND.invokeExact(entry(), a, shape, c, d);
            } catch (Throwable e) {
                throw unchecked(e);
            }
        });
    }

    /// Calls a function that takes a shape as its third argument.
    void call(long a, long b, MemorySegment shape, long d) {
        LastError.check(this, () -> {
            try {
                return (int) (long) Strings.SHAPE_THIRD.invokeExact(entry(), a, b, shape, d);
            } catch (Throwable e) {
                throw unchecked(e);
            }
        });
    }

    /// A call of `function` with one argument, during which the arenas of `held` cannot be closed: the linker
    /// keeps alive every segment that it passes, and the function ignores them.
    static IntSupplier holding(MemorySegment function, long argument, MemorySegment[] held) {
        var layouts = new MemoryLayout[1 + held.length];
        Arrays.fill(layouts, ADDRESS);
        layouts[0] = JAVA_LONG;
        MethodHandle handle = link(layouts).asSpreader(MemorySegment[].class, held.length);
        return () -> {
            try {
                return (int) (long) handle.invokeExact(function, argument, held);
            } catch (Throwable e) {
                throw unchecked(e);
            }
        };
    }

    @Override
    public String toString() {
        return "ov_".concat(name().toLowerCase(Locale.ROOT));
    }

    private long invoke(long a, long b, long c, long d, long e, long f) {
        return invoke(entry(), a, b, c, d, e, f);
    }

    /// Calls any C function of up to six pointers or integers.
    static long invoke(MemorySegment function, long a, long b, long c, long d, long e, long f) {
        try {
            return (long) WORDS.invokeExact(function, a, b, c, d, e, f);
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    MemorySegment entry() {
        MemorySegment found = entry;
        if (found == null) {
            found = NativeLibrary.load().find(toString()).orElse(null);
            if (found == null) {
                throw new OvException("The loaded library is not a supported OpenVINO: it has no " + this);
            }
            entry = found;
        }
        return found;
    }

    @SuppressWarnings("restricted")
    private static MethodHandle link(MemoryLayout... arguments) {
        return Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, arguments));
    }

    private static RuntimeException unchecked(Throwable thrown) {
        Throwables.throwIfUnchecked(thrown);
        return new IllegalStateException(thrown);
    }
}
