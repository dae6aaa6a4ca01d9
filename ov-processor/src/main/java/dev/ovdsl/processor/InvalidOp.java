package dev.ovdsl.processor;

import javax.lang.model.element.Element;

/// A mistake in an op's declaration, reported as a compile error at `element`.
final class InvalidOp extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient Element element;

    InvalidOp(String message, Element element) {
        super(message);
        this.element = element;
    }

    Element element() {
        return element;
    }
}
