package dev.ovdsl.models.text;

import dev.ovdsl.ops.NdArray;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;

/// What a language model has read of one text.
interface Context extends AutoCloseable {
    /// The inputs that say which tokens stand from the position `start` on, in a map that can take more.
    static Map<String, NdArray> inputs(long[] tokens, long start) {
        long[] positions = LongStream.range(start, start + tokens.length).toArray();
        return new HashMap<>(Map.of(
                "input_ids", NdArray.wrap(tokens, 1, tokens.length),
                "position_ids", NdArray.wrap(positions, 1, tokens.length)));
    }

    /// The most tokens that are worth reading in one call.
    default int bestPiece() {
        return Integer.MAX_VALUE;
    }

    /// Reads more of the text, and writes the scores of the token that follows into `logits`, which is native.
    void read(long[] tokens, NdArray logits);

    @Override
    void close();
}
