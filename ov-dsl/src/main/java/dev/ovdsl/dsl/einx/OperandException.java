package dev.ovdsl.dsl.einx;

/// The operands or options are wrong in number or type, or a constant coordinate is out of range.
public final class OperandException extends EinxException {
    private static final long serialVersionUID = 1L;

    OperandException(String message) {
        super(message);
    }
}
