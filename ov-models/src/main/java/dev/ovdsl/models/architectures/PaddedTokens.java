package dev.ovdsl.models.architectures;

import dev.ovdsl.dsl.Tensor;
import java.util.List;

/// The batch as it comes, padding and all. Every shape follows from the inputs' shapes, as an NPU needs.
record PaddedTokens(Tensor mask, int heads) implements Tokens {
    @Override
    public Tensor pick(Tensor padded) {
        return padded;
    }

    @Override
    public Tensor spread(Tensor x) {
        return x;
    }

    @Override
    public Tensor attend(Tensor qkv) {
        long width = qkv.shape().dim(-1).value() / 3;
        List<Tensor> parts = qkv.reshape("batch", "tokens", 3 * heads, width / heads)
                .swapAxes(1, 2)
                .split(3, 1);
        return Tokens.attention(parts.get(0), parts.get(1), parts.get(2), Tokens.bias(mask))
                .swapAxes(1, 2)
                .flatten(2, 3);
    }
}
