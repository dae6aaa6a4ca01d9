package dev.ovdsl.ops;

import org.jspecify.annotations.Nullable;

/// An invalid graph, pattern, file or run-time input. The message names the cause.
public class OvException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /// An error with no underlying cause.
    public OvException(String message) {
        super(message);
    }

    /// An error that `cause` led to.
    public OvException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
