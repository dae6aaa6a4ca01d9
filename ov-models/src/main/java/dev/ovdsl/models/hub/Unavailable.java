package dev.ovdsl.models.hub;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// The hub gave no usable answer this time, and might on another try.
final class Unavailable extends IOException {
    private static final long serialVersionUID = 1L;

    private final Duration retryAfter;

    Unavailable(String reason) {
        this(reason, Duration.ZERO, null);
    }

    Unavailable(String reason, Duration retryAfter, @Nullable Throwable cause) {
        super(reason, cause);
        this.retryAfter = retryAfter;
    }

    /// The pause that the hub asked for.
    Duration retryAfter() {
        return retryAfter;
    }
}
