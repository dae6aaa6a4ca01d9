package dev.ovdsl.dsl.einx;

/// The sizes of an axis disagree, or nothing tells its size.
public final class AxisSizeException extends EinxException {
    private static final long serialVersionUID = 1L;

    AxisSizeException(String message) {
        super(message);
    }
}
