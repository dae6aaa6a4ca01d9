package dev.ovdsl.runtime;

import dev.ovdsl.ops.OvException;
import org.jspecify.annotations.Nullable;

/// A device is missing, would compute a model wrongly, or reported a failure.
public final class DeviceException extends OvException {
    private static final long serialVersionUID = 1L;

    DeviceException(String message) {
        super(message);
    }

    DeviceException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
