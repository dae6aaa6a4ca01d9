package dev.ovdsl.models.architectures;

import dev.ovdsl.dsl.Tensor;

/// How an encoder lays out the tokens of a padded batch for its dense layers.
sealed interface Tokens permits PaddedTokens, PackedTokens {
    /// From `[batch, tokens]` to this layout.
    Tensor pick(Tensor padded);

    /// Each token's place in its text, in this layout.
    Tensor positions();

    /// From this layout to `[batch, tokens, features]`. What stands in place of padding is finite, and no more.
    Tensor spread(Tensor x);

    /// Self-attention within each text, from queries, keys and values side by side in the last axis.
    Tensor attend(Tensor qkv);

    /// What attention adds to its scores to ignore padding. It is finite, so a text of nothing but padding gives no
    /// NaN.
    static Tensor bias(Tensor mask) {
        return mask.where(0.0, -Float.MAX_VALUE).unsqueeze(1, 2);
    }
}
