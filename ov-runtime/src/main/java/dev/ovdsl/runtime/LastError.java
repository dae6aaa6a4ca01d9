package dev.ovdsl.runtime;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;

/// Turns a failed call into an exception with that call's own message.
///
/// The C API keeps one message for the whole process, and another thread's failure may replace it before we read it.
/// A lock around every call would stop calls from running side by side. Instead a failed call is repeated, while other
/// failed calls wait, until it has twice given the same message with no other failure in between.
final class LastError {
    private static final int MAX_UNDISTURBED_REPEATS = 4;
    private static final AtomicInteger FAILURES = new AtomicInteger();
    private static final Object LOCK = new Object();

    /// The C++ source positions that OpenVINO puts before a message. Compiled when first needed.
    private static final class Noise {
        static final Pattern POSITION = Pattern.compile("(Exception from|Check '.*' failed at) \\S+:\\d+:\\R");
    }

    private LastError() {}

    /// To be read before a call: it tells afterwards whether others failed meanwhile.
    static int mark() {
        return FAILURES.get();
    }

    /// Makes a call and throws its error, if any.
    static void check(CApi function, IntSupplier call) {
        int mark = mark();
        int status = call.getAsInt();
        if (status != CApi.OK) {
            throwUnlessRepeatWorks(function, status, mark, call);
        }
    }

    static void throwUnlessRepeatWorks(CApi function, int status, int mark, IntSupplier repeat) {
        if (status == CApi.CANCELLED) {
            throw new CancellationException("The call was cancelled");
        }
        if (status == CApi.BAD_ARGUMENT) {
            throw new DeviceException("OpenVINO refused an argument of " + function);
        }
        FAILURES.incrementAndGet();
        String message = read();
        String previous = mark() == mark + 1 ? message : null;
        synchronized (LOCK) {
            for (int undisturbed = 0; undisturbed < MAX_UNDISTURBED_REPEATS; ) {
                int before = mark();
                if (repeat.getAsInt() == CApi.OK) {
                    return;
                }
                FAILURES.incrementAndGet();
                message = read();
                if (mark() == before + 1) {
                    if (message.equals(previous)) {
                        break;
                    }
                    previous = message;
                    undisturbed++;
                }
            }
        }
        String cause = Noise.POSITION.matcher(message).replaceAll("").strip();
        throw new DeviceException(cause.isEmpty() ? function + " failed: " + message.strip() : cause);
    }

    /// Notes that the message was replaced or cleared by something other than a checked call.
    static void disturb() {
        FAILURES.incrementAndGet();
    }

    /// Frees a core, which clears the message, while no repeat is under way.
    static void freeCore(long core) {
        synchronized (LOCK) {
            disturb();
            CApi.CORE_FREE.on(core);
        }
    }

    private static String read() {
        long text = CApi.GET_LAST_ERR_MSG.pointer();
        return text == 0 ? "" : Memory.takeString(text);
    }
}
