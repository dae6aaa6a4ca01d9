package dev.ovdsl.ops.dispatch;

import dev.ovdsl.ops.OvException;

/// No overload fits a call, or overloads are duplicate or ambiguous. The message lists them.
public final class DispatchException extends OvException {
    private static final long serialVersionUID = 1L;

    DispatchException(String message) {
        super(message);
    }
}
