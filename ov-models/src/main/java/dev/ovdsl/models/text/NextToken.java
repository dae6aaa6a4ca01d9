package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.ops.NdArray;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;

/// One text being continued.
final class NextToken implements AutoCloseable {
    private final Context context;
    private final NdArray logits;
    private final Sampler sampler;

    NextToken(Context context, int vocabulary, Decoding decoding) {
        this.context = context;
        this.logits = NdArray.wrap(F32, Arena.ofAuto().allocate(ValueLayout.JAVA_FLOAT, vocabulary), 1, vocabulary);
        this.sampler = new Sampler(decoding, vocabulary);
    }

    /// Reads more of the text, and chooses the token that follows.
    long after(long... tokens) {
        context.read(tokens, logits);
        return sampler.choose(logits.bytes());
    }

    @Override
    public void close() {
        context.close();
    }
}
