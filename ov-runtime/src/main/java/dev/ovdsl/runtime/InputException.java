package dev.ovdsl.runtime;

import dev.ovdsl.ops.OvException;

/// The arrays given to a call do not fit the model. Nothing was run, so a request's state is as it was.
public final class InputException extends OvException {
    private static final long serialVersionUID = 1L;

    InputException(String message) {
        super(message);
    }
}
