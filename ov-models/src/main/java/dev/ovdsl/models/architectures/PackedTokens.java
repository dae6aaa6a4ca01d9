package dev.ovdsl.models.architectures;

import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import java.util.List;

/// The real tokens of all texts in one axis, so that no dense layer computes on padding. Only attention sees the padded
/// batch, and one Gather each way both moves the tokens and splits or joins the heads.
///
/// @param real `[n]`: where each packed token lies in the flattened batch
/// @param slots `[batch, tokens]`: the packed token for each place; for padding, a neighbour
/// @param toHeads for query, key and value, `[batch, heads, tokens]`: rows of the packed projection, a head to a row
/// @param fromHeads `[n, heads]`: rows of attention's result
record PackedTokens(Tensor real, Tensor slots, List<Tensor> toHeads, Tensor fromHeads, Tensor bias, int heads)
        implements Tokens {
    static PackedTokens of(Tensor mask, int heads) {
        Tensor length = mask.size("tokens");
        // Each text's first token is always kept: classifiers read it, and the packed axis is then never empty.
        Tensor kept = mask.or(Tensor.range(length).equal(0));
        Tensor where = Tensor.of(IndexingOps.nonZero(kept));
        Tensor text = where.get("0");
        Tensor place = where.get("1");
        Tensor slots = kept.flatten().cast(I64).cumSum(0).sub(1).reshape(mask.sizes());
        Tensor head = Tensor.range((long) heads);
        Tensor rows = slots.mul(3 * heads).unsqueeze(1).add(head.unsqueeze(-1));
        return new PackedTokens(
                text.mul(length).add(place),
                slots,
                List.of(rows, rows.add(heads), rows.add(2 * heads)),
                text.mul(heads).unsqueeze(-1).add(head).mul(length).add(place.unsqueeze(-1)),
                Tokens.bias(mask),
                heads);
    }

    @Override
    public Tensor pick(Tensor padded) {
        return padded.flatten().gather(real, 0);
    }

    @Override
    public Tensor spread(Tensor x) {
        return x.gather(slots, 0);
    }

    @Override
    public Tensor attend(Tensor qkv) {
        long width = qkv.shape().dim(-1).value() / 3;
        Tensor rows = qkv.reshape(-1, width / heads);
        List<Tensor> parts = toHeads.stream().map(part -> rows.gather(part, 0)).toList();
        Tensor attended = Tokens.attention(parts.get(0), parts.get(1), parts.get(2), bias);
        return attended.reshape(-1, width / heads).gather(fromHeads, 0).reshape(-1, width);
    }
}
