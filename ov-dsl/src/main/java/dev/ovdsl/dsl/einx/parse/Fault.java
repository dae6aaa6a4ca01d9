package dev.ovdsl.dsl.einx.parse;

import dev.ovdsl.ops.OvException;
import java.util.List;

/// What a stage found wrong, and where in the pattern. The front door adds the pattern and the operands, and throws the
/// exception class of the cause.
public final class Fault extends OvException {
    private static final long serialVersionUID = 1L;

    /// Why a call is refused.
    public enum Kind {
        SYNTAX,
        RANK,
        AXIS_SIZE,
        SEMANTIC,
        OPERAND,
        CALLBACK,
        BACKEND;

        /// A fault of this kind, with carets under `spans`.
        public Fault at(List<Span> spans, String message) {
            return new Fault(this, spans, message);
        }

        /// A fault of this kind, with carets under `span`.
        public Fault at(Span span, String message) {
            return at(List.of(span), message);
        }

        /// A fault of this kind that no part of the pattern is guilty of.
        public Fault of(String message) {
            return at(List.of(), message);
        }
    }

    private final Kind kind;
    private final transient List<Span> spans;

    private Fault(Kind kind, List<Span> spans, String message) {
        super(message);
        this.kind = kind;
        this.spans = List.copyOf(spans);
    }

    /// The cause.
    public Kind kind() {
        return kind;
    }

    /// The guilty parts of the pattern.
    public List<Span> spans() {
        return spans;
    }

    /// A number with its noun, as in `1 axis` and `2 axes`.
    public static String count(long number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }
}
