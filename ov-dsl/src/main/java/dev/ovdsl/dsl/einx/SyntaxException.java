package dev.ovdsl.dsl.einx;

/// The text is not a pattern.
public final class SyntaxException extends EinxException {
    private static final long serialVersionUID = 1L;

    SyntaxException(String message) {
        super(message);
    }
}
