package dev.ovdsl.dsl.einx;

/// A tensor factory, an adapted function or a backend returned something other than was asked for.
public final class CallbackException extends EinxException {
    private static final long serialVersionUID = 1L;

    CallbackException(String message) {
        super(message);
    }
}
