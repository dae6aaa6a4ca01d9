package dev.ovdsl.models.architectures;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.Einx;
import dev.ovdsl.ops.opset.matrix.MatrixOps;
import java.util.List;
import java.util.Map;

/// The batch as it comes, padding and all. Every shape follows from the inputs' shapes, as an NPU needs.
record PaddedTokens(Tensor mask, int heads) implements Tokens {
    @Override
    public Tensor pick(Tensor padded) {
        return padded;
    }

    @Override
    public Tensor positions() {
        return Tensor.range(mask.size(1));
    }

    @Override
    public Tensor spread(Tensor x) {
        return x;
    }

    @Override
    public Tensor attend(Tensor qkv) {
        List<Tensor> parts = qkv.split(3, -1).stream()
                .map(part -> Einx.id("b t (h d) -> b h t d", part, Map.of("h", heads)))
                .toList();
        Tensor attended = Tensor.of(MatrixOps.scaledDotProductAttention(
                parts.get(0), parts.get(1), parts.get(2), options -> options.attentionMask(Tokens.bias(mask))));
        return Einx.id("b h t d -> b t (h d)", attended);
    }
}
