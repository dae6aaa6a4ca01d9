package dev.ovdsl.dsl.einx.parse;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.SYNTAX;

import com.google.common.primitives.Longs;
import dev.ovdsl.dsl.einx.parse.Expr.Brackets;
import dev.ovdsl.dsl.einx.parse.Expr.Concat;
import dev.ovdsl.dsl.einx.parse.Expr.Ellipsis;
import dev.ovdsl.dsl.einx.parse.Expr.Group;
import dev.ovdsl.dsl.einx.parse.Expr.Name;
import java.util.ArrayList;
import java.util.List;

/// Reads one pattern by recursive descent.
///
/// ```text
/// sides    = tensors ["->" tensors]
/// tensors  = sequence {"," sequence}
/// sequence = {item}                       with spaces between
/// item     = (name | number | "(" sides ")" | "(" item {"+" item} ")" | "[" sides "]") ["..."] | "..."
/// ```
final class Parser {
    private static final int MAX_LENGTH = 2048;
    private static final int MAX_NESTING = 32;
    private static final String ARROW = "->";
    private static final String DOTS = "...";

    private final String text;
    private final List<Span> arrows = new ArrayList<>();
    private int at;
    private int nesting;

    Parser(String text) {
        this.text = text;
    }

    Pattern pattern() {
        if (text.length() > MAX_LENGTH) {
            throw SYNTAX.of("a pattern has at most " + MAX_LENGTH + " characters, not " + text.length());
        }
        Variants all = sides(sequence());
        if (at < text.length()) {
            throw unexpected();
        }
        return new Pattern(all.inputs(), all.hasArrow() ? all.outputs() : List.of());
    }

    private Variants sides(Variants first) {
        Variants before = tensors(first);
        if (!take(ARROW)) {
            return before;
        }
        arrows.add(since(at - ARROW.length()));
        Variants after = sides(sequence());
        if (before.hasArrow() || after.hasArrow()) {
            throw SYNTAX.at(arrows, "a pattern has only one arrow");
        }
        return new Variants(before.inputs(), after.inputs(), true);
    }

    private Variants tensors(Variants first) {
        Variants all = first;
        while (take(",")) {
            all = all.comma(sequence());
        }
        return all;
    }

    private Variants sequence() {
        skipSpaces();
        int start = at;
        Variants all = Variants.of(List.of());
        while (startsItem()) {
            all = all.then(item(), since(start));
            if (startsItem()) {
                throw SYNTAX.at(new Span(at - 1, at + 1), "a space is missing here");
            }
            skipSpaces();
        }
        return all;
    }

    private Variants item() {
        int start = at;
        if (take(DOTS)) {
            var axes = new Name(Name.ANONYMOUS, Name.UNSTATED, since(start));
            return Variants.of(List.of(new Ellipsis(List.of(axes), since(start))));
        }
        Variants item = sees("(") || sees("[") ? enclosed() : Variants.of(List.of(name()));
        return take(DOTS) ? item.map(new Ellipsis(List.of(), since(start))::around) : item;
    }

    private Variants enclosed() {
        int start = at;
        boolean round = text.charAt(at++) == '(';
        if (++nesting > MAX_NESTING) {
            throw SYNTAX.at(since(start), "brackets nest at most " + MAX_NESTING + " deep");
        }
        Variants first = sequence();
        boolean sum = round && sees("+");
        Variants inside = sum ? parts(first, start + 1) : sides(first);
        if (at == text.length()) {
            throw SYNTAX.at(new Span(start, start + 1), "this bracket is never closed");
        }
        if (sum && (sees(",") || sees(ARROW))) {
            throw SYNTAX.at(since(start), "a concatenation needs parentheses of its own");
        }
        if (!take(round ? ")" : "]")) {
            throw unexpected();
        }
        nesting--;
        Span span = since(start);
        Expr kind =
                sum ? new Concat(List.of(), span) : round ? new Group(List.of(), span) : new Brackets(List.of(), span);
        return inside.map(kind::around);
    }

    private Variants parts(Variants first, int start) {
        Variants all = checkedPart(first, start);
        while (take("+")) {
            int partStart = at;
            all = all.then(checkedPart(sequence(), partStart), since(start));
        }
        return all;
    }

    private Variants checkedPart(Variants part, int start) {
        return part.map(items -> {
            if (items.size() != 1 || !(items.getFirst() instanceof Name || items.getFirst() instanceof Group)) {
                throw SYNTAX.at(
                        items.isEmpty()
                                ? since(start - 1)
                                : items.getFirst()
                                        .span()
                                        .through(items.getLast().span()),
                        "each side of a + is one name, one number or one group in parentheses");
            }
            return items;
        });
    }

    private Name name() {
        int start = at;
        while (at < text.length() && isWordCharacter(text.charAt(at))) {
            at++;
        }
        String word = text.substring(start, at);
        if (!Character.isDigit(word.charAt(0))) {
            return new Name(word, Name.UNSTATED, since(start));
        }
        Long size = Longs.tryParse(word);
        if (size == null) {
            throw SYNTAX.at(since(start), "\"" + word + "\" is not a size, and a name cannot start with a digit");
        }
        return new Name(size + "#" + start, size, since(start));
    }

    private Fault unexpected() {
        int found = text.codePointAt(at);
        String message = switch (found) {
            case ')', ']' -> "this bracket closes nothing of its kind";
            case '+' -> "a concatenation needs parentheses of its own";
            case '.' -> "an ellipsis is three dots";
            case '-', '>' -> "the arrow is spelt ->";
            default ->
                "\"%s\" (U+%04X) is not part of the notation; names are made of ASCII letters, digits and _"
                        .formatted(Character.toString(found), found);
        };
        return SYNTAX.at(new Span(at, at + 1), message);
    }

    private boolean startsItem() {
        return at < text.length() && (isWordCharacter(text.charAt(at)) || sees("(") || sees("[") || sees(DOTS));
    }

    private static boolean isWordCharacter(char c) {
        return c == '_' || (c < 128 && Character.isLetterOrDigit(c));
    }

    private void skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private boolean sees(String token) {
        return text.startsWith(token, at);
    }

    private boolean take(String token) {
        boolean seen = sees(token);
        at += seen ? token.length() : 0;
        return seen;
    }

    private Span since(int start) {
        return new Span(start, at);
    }
}
