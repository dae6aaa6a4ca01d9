package dev.ovdsl.dsl.einx;

/// The number of axes does not fit the pattern, or nothing tells how often an ellipsis repeats.
public final class RankException extends EinxException {
    private static final long serialVersionUID = 1L;

    RankException(String message) {
        super(message);
    }
}
