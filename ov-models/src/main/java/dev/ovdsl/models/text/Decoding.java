package dev.ovdsl.models.text;

import dev.ovdsl.ops.Problem;

/// How a [Generator] chooses tokens, and how many.
///
///     Decoding.greedy(50)
///     Decoding.sampled(50, seed).temperature(0.7).topK(40).topP(0.9)
///
/// @param maxTokens the most new tokens
/// @param temperature what the logits are divided by; 0 takes the likeliest token every time
/// @param topK only this many of the likeliest tokens may be drawn
/// @param topP of those, only the fewest likeliest whose probabilities add up to this
/// @param stopsAtEnd whether the checkpoint's end-of-text tokens end the text
public record Decoding(int maxTokens, long seed, double temperature, int topK, double topP, boolean stopsAtEnd) {
    /// Checks the ranges.
    public Decoding {
        Problem.require(maxTokens >= 0, "The number of new tokens cannot be %d", maxTokens);
        Problem.require(
                temperature >= 0 && Double.isFinite(temperature),
                "The temperature must be 0 or more, not %s",
                temperature);
        Problem.require(topK > 0, "Top-k must be at least 1, not %d", topK);
        Problem.require(topP > 0 && topP <= 1, "Top-p must be above 0 and at most 1, not %s", topP);
    }

    /// Always the likeliest token.
    public static Decoding greedy(int maxTokens) {
        return sampled(maxTokens, 0).temperature(0);
    }

    /// Tokens drawn by the model's probabilities. The same seed gives the same text.
    public static Decoding sampled(int maxTokens, long seed) {
        return new Decoding(maxTokens, seed, 1, Integer.MAX_VALUE, 1, true);
    }

    /// With this temperature: below 1 is more predictable, above 1 less.
    public Decoding temperature(double value) {
        return new Decoding(maxTokens, seed, value, topK, topP, stopsAtEnd);
    }

    /// Drawing from the `count` likeliest tokens.
    public Decoding topK(int count) {
        return new Decoding(maxTokens, seed, temperature, count, topP, stopsAtEnd);
    }

    /// Drawing from the likeliest tokens that make up this share of the probability.
    public Decoding topP(double share) {
        return new Decoding(maxTokens, seed, temperature, topK, share, stopsAtEnd);
    }

    /// Going on past end-of-text tokens.
    public Decoding pastTheEnd() {
        return new Decoding(maxTokens, seed, temperature, topK, topP, false);
    }
}
