package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.F32;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.ovdsl.ops.NdArray;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.List;

/// One text being continued.
final class NextToken implements AutoCloseable {
    private final Context context;
    private final int mostAtOnce;
    private final NdArray logits;
    private final Sampler sampler;

    /// For a model that takes up to `mostAtOnce` tokens in a call.
    NextToken(Context context, int mostAtOnce, int vocabulary, Decoding decoding) {
        this.context = context;
        this.mostAtOnce = Math.min(mostAtOnce, context.bestPiece());
        this.logits = NdArray.wrap(F32, Arena.ofAuto().allocate(ValueLayout.JAVA_FLOAT, vocabulary), 1, vocabulary);
        this.sampler = new Sampler(decoding, vocabulary);
    }

    /// Reads more of the text, and chooses the token that follows.
    long after(long... tokens) {
        for (List<Long> piece : Lists.partition(Longs.asList(tokens), mostAtOnce)) {
            context.read(Longs.toArray(piece), logits);
        }
        return sampler.choose(logits.bytes());
    }

    @Override
    public void close() {
        context.close();
    }
}
