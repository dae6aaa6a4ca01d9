package dev.ovdsl.models.architectures;

import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Index;
import dev.ovdsl.dsl.Ranked;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import java.util.List;

/// The real tokens of all texts in one axis, so that no dense layer computes on padding.
///
/// Attention needs rectangles, and its cost grows with the square of their width. So the texts are split by length
/// into two groups, each padded only to its own longest. One Gather each way both moves the tokens and splits or joins
/// the heads.
///
/// @param real `[n]`: where each packed token lies in the flattened batch
/// @param slots `[batch, tokens]`: the packed token for each place; for padding, a neighbour
/// @param fromHeads `[n, heads]`: each packed token's rows in the groups' results, laid end to end
record PackedTokens(Tensor real, Tensor slots, List<Group> groups, Tensor fromHeads, int heads) implements Tokens {
    /// Texts that attention sees as one rectangle.
    ///
    /// @param toHeads for query, key and value, `[texts, heads, width]`: rows of the packed projection, a head to a
    ///     row
    record Group(List<Tensor> toHeads, Tensor bias) {
        static Group of(Tensor starts, Tensor ends, Tensor width, Tensor isKey, int heads) {
            Tensor wanted = starts.unsqueeze(1).add(Tensor.range(width));
            Tensor tokens = wanted.minimum(ends.unsqueeze(1).sub(1));
            Tensor rows = tokens.mul(3 * heads)
                    .unsqueeze(1)
                    .add(Tensor.range((long) heads).unsqueeze(1));
            Tensor visible = isKey.gather(tokens, 0).and(tokens.equal(wanted));
            return new Group(List.of(rows, rows.add(heads), rows.add(2 * heads)), Tokens.bias(visible));
        }

        Tensor attend(Tensor rows) {
            List<Tensor> parts =
                    toHeads.stream().map(part -> rows.gather(part, 0)).toList();
            return Tokens.attention(parts.get(0), parts.get(1), parts.get(2), bias)
                    .reshape(-1, rows.size(1));
        }
    }

    static PackedTokens of(Tensor mask, int heads) {
        // Each text's first token is always kept: classifiers read it, and no text is then empty.
        Tensor kept = mask.or(Tensor.range(mask.size(1)).equal(0));
        Tensor found = Tensor.of(IndexingOps.nonZero(kept));
        Tensor text = found.get("0");
        Tensor real = text.mul(mask.size(1)).add(found.get("1"));
        Tensor counted = kept.flatten().cast(I64).cumSum(0).reshape(mask.sizes());

        // A spare text of one token keeps the second group from being empty.
        Tensor ends = counted.get(":, -1").append(List.of(1), 0);
        Tensor starts = counted.get(":, 0").sub(1).append(List.of(0), 0);
        Ranked longestFirst = ends.sub(starts).topK(ends.size(0), 0);
        Tensor order = longestFirst.indices();
        Tensor cut = bestCut(longestFirst.values());
        Tensor wide = longestFirst.values().get("0");
        Tensor narrow = longestFirst.values().get(Index.at(cut));
        Tensor isKey = mask.flatten().gather(real, 0);
        Tensor longer = order.get(Index.to(cut));
        Tensor shorter = order.get(Index.from(cut));
        List<Group> groups = List.of(
                Group.of(starts.gather(longer, 0), ends.gather(longer, 0), wide, isKey, heads),
                Group.of(starts.gather(shorter, 0), ends.gather(shorter, 0), narrow, isKey, heads));

        Tensor widths = wide.broadcastTo(longer.sizes()).append(narrow.broadcastTo(shorter.sizes()), 0);
        Tensor rank = order.argSort(0).gather(text, 0);
        Tensor firstRow = widths.cumSum(0).sub(widths).mul(heads).gather(rank, 0);
        Tensor place = Tensor.range(real.size(0)).sub(starts.gather(text, 0));
        Tensor fromHeads = widths.gather(rank, 0)
                .unsqueeze(1)
                .mul(Tensor.range((long) heads))
                .add(firstRow.add(place).unsqueeze(1));
        return new PackedTokens(real, counted.sub(1), groups, fromHeads, heads);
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
        Tensor attended =
                Tensor.concat(groups.stream().map(group -> group.attend(rows)).toList(), 0);
        return attended.gather(fromHeads, 0).reshape(-1, width);
    }

    /// How many of the descending `lengths` go in the first group, so that the second saves the most scores.
    private static Tensor bestCut(Tensor lengths) {
        Tensor squares = lengths.square();
        Tensor textsAfter = Tensor.range(lengths.size(0).sub(1), 0, -1);
        return squares.get("0").sub(squares.get("1:")).mul(textsAfter).argMax().add(1);
    }
}
