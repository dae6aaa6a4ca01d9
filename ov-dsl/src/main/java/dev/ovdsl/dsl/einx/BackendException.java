package dev.ovdsl.dsl.einx;

/// No such operation or backend exists, or the backend lacks the operation.
public final class BackendException extends EinxException {
    private static final long serialVersionUID = 1L;

    BackendException(String message) {
        super(message);
    }
}
