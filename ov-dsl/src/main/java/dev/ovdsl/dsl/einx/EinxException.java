package dev.ovdsl.dsl.einx;

import dev.ovdsl.ops.OvException;

/// A refused einx call, with one subclass for each cause. The message reprints the pattern with carets under the guilty
/// axes, and lists the operands.
public abstract sealed class EinxException extends OvException
        permits SyntaxException,
                RankException,
                AxisSizeException,
                SemanticException,
                OperandException,
                CallbackException,
                BackendException {
    private static final long serialVersionUID = 1L;

    EinxException(String message) {
        super(message);
    }
}
