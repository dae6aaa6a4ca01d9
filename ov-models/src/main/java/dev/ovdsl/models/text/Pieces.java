package dev.ovdsl.models.text;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Turns tokens into text as they come, holding back those that end inside a character.
final class Pieces {
    private static final String BROKEN = "\uFFFD";

    private final Tokenizer tokenizer;

    /// What the next tokens follow. Decoded alone, they could lose a leading space.
    private long[] context;

    private long[] held = {};

    private Pieces(Tokenizer tokenizer, long[] prompt) {
        this.tokenizer = tokenizer;
        this.context = prompt;
    }

    /// The text of the `tokens` that follow `prompt`, in pieces that are never empty.
    static Stream<String> of(LongStream tokens, long[] prompt, Tokenizer tokenizer) {
        var pieces = new Pieces(tokenizer, prompt);
        return Stream.concat(tokens.mapToObj(pieces::add), Stream.of(pieces).map(Pieces::rest))
                .filter(piece -> !piece.isEmpty());
    }

    private String add(long token) {
        held = Longs.concat(held, new long[] {token});
        String piece = heldText();
        if (piece.isEmpty() || piece.endsWith(BROKEN)) {
            return "";
        }
        context = held;
        held = new long[0];
        return piece;
    }

    /// Without a last character that the limit on tokens cut short.
    private String rest() {
        return CharMatcher.anyOf(BROKEN).trimTrailingFrom(heldText());
    }

    private String heldText() {
        String before = tokenizer.decode(context);
        String after = tokenizer.decode(Longs.concat(context, held));
        return after.startsWith(before) ? after.substring(before.length()) : tokenizer.decode(held);
    }
}
