package dev.ovdsl.dsl.einx;

/// The pattern is well formed, but means nothing for this operation.
public final class SemanticException extends EinxException {
    private static final long serialVersionUID = 1L;

    SemanticException(String message) {
        super(message);
    }
}
