package dev.ovdsl.dsl.layers;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.matrix.MatrixOps;
import dev.ovdsl.ops.opset.shape.Broadcast;
import dev.ovdsl.ops.opset.shape.Reshape;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.opset.shape.Unsqueeze;
import java.util.List;

/// Scaled dot-product attention over `[batch, heads, tokens, features]`.
///
/// There may be fewer heads of keys and values than of queries: each then serves a run of query heads.
public final class Attention {
    private Attention() {}

    /// From `[batch, tokens, heads * features]` to `[batch, heads, tokens, features]`.
    public static Tensor splitHeads(Operand x, int heads) {
        Tensor flat = Tensor.of(x);
        long width = Dense.features(x);
        Problem.require(
                flat.rank() == 3 && heads > 0 && width > 0 && width % heads == 0,
                "%s is not [batch, tokens, features] with features that %d heads can share",
                x.shape(),
                heads);
        return flat.reshape(flat.size(0), flat.size(1), heads, width / heads).swapAxes(1, 2);
    }

    /// The reverse of [#splitHeads].
    public static Tensor mergeHeads(Operand x) {
        return Tensor.of(x).swapAxes(1, 2).flatten(2, 3);
    }

    /// Every query looks at every key.
    public static Tensor attend(Operand query, Operand key, Operand value) {
        return Tensor.of(
                MatrixOps.scaledDotProductAttention(query, repeatHeads(key, query), repeatHeads(value, query)));
    }

    /// Each query looks where `mask` allows. One that may look nowhere gives zeros.
    public static Tensor attend(Operand query, Operand key, Operand value, Mask mask) {
        return attend(query, key, value, mask, usualScale(query));
    }

    /// With the scores multiplied by `scale`, in place of one over the root of the number of features.
    public static Tensor attend(Operand query, Operand key, Operand value, Mask mask, double scale) {
        return mask.clearEmptyRows(Tensor.of(MatrixOps.scaledDotProductAttention(
                query,
                repeatHeads(key, query),
                repeatHeads(value, query),
                options -> options.attentionMask(mask.bias(query.type())).scale(scale))));
    }

    static double usualScale(Operand query) {
        return 1 / Math.sqrt((double) known(query, 3));
    }

    /// The number of heads (axis 1) or of features (axis 3).
    static long known(Operand x, int axis) {
        Problem.require(
                x.shape().rank() == 4 && x.shape().dim(axis).isStatic(),
                "Attention takes [batch, heads, tokens, features] with known heads and features, not %s",
                x.shape());
        return x.shape().dim(axis).value();
    }

    /// What [#repeatHeads] was given to make `heads`.
    static Output unrepeated(Output heads) {
        return heads.node().op() instanceof Reshape joined
                        && joined.data().node().op() instanceof Broadcast repeated
                        && repeated.data().node().op() instanceof Unsqueeze shared
                ? shared.data()
                : heads;
    }

    /// In the form that the plugins fuse away, so that nothing is copied.
    private static Tensor repeatHeads(Operand shared, Operand query) {
        long heads = known(query, 1);
        long given = known(shared, 1);
        Problem.require(
                given > 0 && heads % given == 0,
                "%d query heads cannot share %d key and value heads evenly",
                heads,
                given);
        if (given == heads) {
            return Tensor.of(shared);
        }
        Tensor repeated = Tensor.of(ShapeOps.broadcast(
                ShapeOps.unsqueeze(shared, 2),
                List.of(1, 1, heads / given, 1, 1),
                options -> options.mode(Broadcast.Mode.BIDIRECTIONAL)));
        return Tensor.of(ShapeOps.reshape(
                repeated, List.of(0, heads, -1, known(shared, 3)), options -> options.specialZero(true)));
    }
}
