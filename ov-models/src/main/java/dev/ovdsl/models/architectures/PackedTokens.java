package dev.ovdsl.models.architectures;

import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Index;
import dev.ovdsl.dsl.Ranked;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.opset.activation.ActivationOps;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.matrix.MatrixOps;
import dev.ovdsl.ops.opset.reduction.ReductionOps;
import java.util.List;
import java.util.stream.IntStream;

/// The real tokens of all texts in one axis, so that no dense layer computes on padding.
///
/// Attention needs rectangles, and its cost grows with the square of their width. So the texts are split by length
/// into two groups, each padded only to its own longest. Every node here costs a call some microseconds, which shows
/// on a single text; the second group is then empty.
///
/// The layout is `[1, n, features]`: on three axes the CPU fuses more of a calibrated layer than on two.
///
/// @param real `[n]`: where each packed token lies in the flattened batch
/// @param positions `[n]`: where it lies in its text
/// @param slots `[batch, tokens]`: the packed token for each place; for padding, a neighbour
/// @param results `[1, n]`: each packed token's row in the groups' results, laid end to end
record PackedTokens(Tensor real, Tensor positions, Tensor slots, List<Group> groups, Tensor results, int heads)
        implements Tokens {
    /// Texts that attention sees as one rectangle.
    ///
    /// @param rows for query, key and value, `[texts, heads, width]`: rows of the projection, a head to a row
    record Group(List<Tensor> rows, Tensor bias) {
        static Group of(Tensor texts, Tensor width, Tensor slots, Tensor bias, int heads) {
            Tensor places = Tensor.range(width);
            Tensor first = slots.mul(3 * heads).unsqueeze(1).gather(texts, 0).gather(places, -1);
            return new Group(
                    IntStream.range(0, 3)
                            .mapToObj(part -> first.add(Tensor.range(part * heads, (part + 1) * heads, 1)
                                    .unsqueeze(1)))
                            .toList(),
                    bias.gather(texts, 0).gather(places, -1));
        }

        /// Gives `[texts * width, heads * features]`, by plain ops that the CPU joins into one kernel. It would move a
        /// scale that came before the bias out of that.
        Tensor attend(Tensor projected, long width) {
            List<Tensor> parts =
                    rows.stream().map(part -> projected.gather(part, 0)).toList();
            Tensor scores = Tensor.of(MatrixOps.matMul(parts.get(0), parts.get(1), options -> options.transposeB(true)))
                    .add(bias)
                    .mul(1 / Math.sqrt((double) projected.shape().dim(1).value()));
            return Tensor.of(ActivationOps.softmax(scores, options -> options.axis(3)))
                    .matmul(parts.get(2))
                    .swapAxes(1, 2)
                    .reshape(-1, width);
        }
    }

    static PackedTokens of(Tensor mask, int heads) {
        Tensor places = Tensor.range(mask.size(1));
        // Each text's first token is always kept: classifiers read it, and no text is then empty.
        Tensor kept = mask.or(places.equal(0));
        Tensor ones = kept.cast(I64);
        Tensor found = Tensor.of(IndexingOps.nonZero(kept));
        Tensor real = found.get("0").mul(mask.size(1)).add(found.get("1"));
        Tensor slots = ones.flatten().cumSum(0).sub(1).reshape(mask.sizes());

        // A spare length of 1 stands for the second group when that is empty. The spare column is for a batch of
        // no tokens, since the CPU's maximum of nothing is whatever its memory held.
        Tensor lengths = Tensor.of(ReductionOps.reduceMax(ones.mul(places).pad(List.of(0, 0), List.of(1, 1)), 1))
                .add(1);
        Ranked longestFirst = lengths.topK(lengths.size(0), 0);
        Tensor order = longestFirst.indices();
        Tensor cut = bestCut(longestFirst.values());
        Tensor wide = longestFirst.values().get("0");
        Tensor narrow = longestFirst.values().get(Index.from(cut)).get("0");
        Tensor bias = Tokens.bias(mask);
        List<Group> groups = List.of(
                Group.of(order.get(Index.to(cut)), wide, slots, bias, heads),
                Group.of(order.get(Index.range(cut, -1)), narrow, slots, bias, heads));

        Tensor rank = order.argSort(0).get(":-1").unsqueeze(1);
        Tensor firstRows = rank.minimum(cut).mul(wide.sub(narrow)).add(rank.mul(narrow));
        return new PackedTokens(real, found.get("1"), slots, groups, pick(firstRows.add(places), real), heads);
    }

    @Override
    public Tensor pick(Tensor padded) {
        return pick(padded, real);
    }

    @Override
    public Tensor spread(Tensor x) {
        return x.squeeze(0).gather(slots, 0);
    }

    @Override
    public Tensor attend(Tensor qkv) {
        long width = qkv.shape().dim(-1).value() / 3;
        Tensor projected = qkv.reshape(-1, width / heads);
        return Tensor.concat(
                        groups.stream()
                                .map(group -> group.attend(projected, width))
                                .toList(),
                        0)
                .gather(results, 0);
    }

    private static Tensor pick(Tensor padded, Tensor real) {
        return padded.reshape(1, -1).gather(real, 1);
    }

    /// How many of the descending `lengths` go in the first group, so that the second saves the most scores. The last
    /// length is the spare one.
    private static Tensor bestCut(Tensor lengths) {
        Tensor squares = lengths.square();
        Tensor textsAfter = Tensor.range(lengths.size(0).sub(2), -1, -1);
        return squares.get("0").sub(squares.get("1:")).mul(textsAfter).argMax().add(1);
    }
}
