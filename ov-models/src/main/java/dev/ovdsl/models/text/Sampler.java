package dev.ovdsl.models.text;

import com.google.common.primitives.Longs;
import dev.ovdsl.ops.Problem;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/// Chooses tokens by their logits. A draw takes temperature first, then top-k, then top-p, in the order of
/// `transformers`.
///
/// A candidate is a long with its weight's bits above its token, so candidates sort by weight, unboxed.
final class Sampler {
    private final Decoding decoding;
    private final SplittableRandom random;
    private final long[] candidates;

    Sampler(Decoding decoding, int vocabulary) {
        this.decoding = decoding;
        this.random = new SplittableRandom(decoding.seed());
        this.candidates = new long[vocabulary];
    }

    /// Chooses by f32 `logits`. The plugin's TopK takes several times as long to find the largest.
    int choose(MemorySegment logits) {
        int likeliest = 0;
        float largest = Float.NEGATIVE_INFINITY;
        for (int token = 0; token < candidates.length && !Float.isNaN(largest); token++) {
            float logit = logits.getAtIndex(ValueLayout.JAVA_FLOAT, token);
            if (logit > largest || Float.isNaN(logit)) {
                likeliest = token;
                largest = logit;
            }
        }
        Problem.require(Float.isFinite(largest), "The model gave the logit %s, so no token can be chosen", largest);
        return decoding.temperature() == 0 ? likeliest : draw(logits, likeliest, largest);
    }

    private int draw(MemorySegment logits, int likeliest, float largest) {
        for (int token = 0; token < candidates.length; token++) {
            float weight = (float)
                    Math.exp((logits.getAtIndex(ValueLayout.JAVA_FLOAT, token) - largest) / decoding.temperature());
            candidates[token] = (long) Float.floatToRawIntBits(weight) << Integer.SIZE | (Integer.MAX_VALUE - token);
        }
        long[] kept = nucleus(likeliest(candidates));
        double left = random.nextDouble(total(kept));
        for (long candidate : kept) {
            left -= weight(candidate);
            if (left < 0) {
                return Integer.MAX_VALUE - (int) candidate;
            }
        }
        return likeliest;
    }

    private long[] likeliest(long[] all) {
        if (decoding.topK() >= all.length) {
            return all;
        }
        var best = new PriorityQueue<Long>();
        for (long candidate : all) {
            if (best.size() < decoding.topK()) {
                best.add(candidate);
            } else if (candidate > best.element()) {
                best.remove();
                best.add(candidate);
            }
        }
        return Longs.toArray(best);
    }

    private long[] nucleus(long[] all) {
        if (decoding.topP() == 1) {
            return all;
        }
        double total = total(all);
        // All that are lighter than this cannot fill the share that is dropped, so they need no sorting.
        double floor = total * (1 - decoding.topP()) / all.length;
        long[] sorted = Arrays.stream(all)
                .filter(candidate -> weight(candidate) >= floor)
                .sorted()
                .toArray();
        int first = sorted.length;
        for (double sum = 0; first > 0 && sum < total * decoding.topP(); ) {
            sum += weight(sorted[--first]);
        }
        return Arrays.copyOfRange(sorted, first, sorted.length);
    }

    private static double total(long[] some) {
        double total = 0;
        for (long candidate : some) {
            total += weight(candidate);
        }
        return total;
    }

    private static float weight(long candidate) {
        return Float.intBitsToFloat((int) (candidate >> Integer.SIZE));
    }
}
