package dev.ovdsl.dsl.einx.parse;

/// The characters of a pattern from `start` up to but not including `end`.
public record Span(int start, int end) {
    /// No characters.
    public static final Span NONE = new Span(0, 0);

    /// From the start of this span to the end of `last`.
    public Span through(Span last) {
        return new Span(start, last.end);
    }
}
