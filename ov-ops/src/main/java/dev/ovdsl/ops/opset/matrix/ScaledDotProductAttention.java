package dev.ovdsl.ops.opset.matrix;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.MASK;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Values;
import org.jspecify.annotations.Nullable;

/// Computes `softmax(query * transposed key * scale + mask) * value`. The axes before the last two broadcast.
///
/// @param query `[..., queries, width]`
/// @param key `[..., keys, width]`
/// @param value `[..., keys, out]`
/// @param attentionMask `[..., queries, keys]`: booleans that are true where a query may look, or numbers to add to the
///     scores. A single number means no mask
/// @param scale `1 / sqrt(width)` if left out
/// @param causal whether query `i` sees only the keys up to `i`, counted from the first key. The mask is then ignored
@Op(opset = 13)
public record ScaledDotProductAttention(
        @In(FLOAT) Output query,
        @In(FLOAT) Output key,
        @In(FLOAT) Output value,
        @In(MASK) @Default("0") @Nullable Output attentionMask,
        @In(value = FLOAT, maxRank = 1) @Nullable Output scale,
        @Default("false") boolean causal)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape q = matrices(query, "query");
        Shape k = matrices(key, "key");
        Shape v = matrices(value, "value");
        require(q.dim(-1).canBe(k.dim(-1)), "query and key differ in width (%s and %s)", q.dim(-1), k.dim(-1));
        Dim keys =
                orFail(k.dim(-2).merge(v.dim(-2)), "key and value differ in length (%s and %s)", k.dim(-2), v.dim(-2));
        if (scale != null) {
            Values.requireOne(scale, "scale");
        }
        Shape mask = mask();
        Dim queries = masked(q.dim(-2), mask.dim(-2), "queries");
        masked(keys, mask.dim(-1), "keys");
        if (!q.hasRank()) {
            return query.tensorType();
        }
        Shape batch = widen(widen(widen(batchOf(q), k), v), mask);
        return query.tensorType().with(batch.concat(Shape.of(queries, v.dim(-1))));
    }

    /// The shape of the mask; of unknown rank if there is none that counts.
    private Shape mask() {
        if (attentionMask == null) {
            return Shape.UNKNOWN_RANK;
        }
        ElementType type = attentionMask.type();
        require(
                type == ElementType.BOOLEAN || type == query.type(),
                "attention_mask must be boolean or %s, not %s",
                query.type(),
                type);
        Shape shape = attentionMask.shape();
        if (causal || shape.canHaveRank(0)) {
            return Shape.UNKNOWN_RANK;
        }
        require(shape.rank() > 1, "attention_mask needs an axis for the queries and one for the keys");
        return shape;
    }

    private static Shape matrices(Output input, String name) {
        Shape shape = input.shape();
        require(!shape.hasRank() || shape.rank() > 2, "%s must have at least 3 axes", name);
        return shape;
    }

    private static Dim masked(Dim size, Dim inMask, String what) {
        return inMask.canBe(1)
                ? size
                : orFail(size.merge(inMask), "there are %s %s, but the mask is for %s", size, what, inMask);
    }

    private static Shape widen(Shape batch, Shape input) {
        Shape wider = input.hasRank() ? batch.broadcast(batchOf(input)) : batch;
        if (wider == null) {
            throw Problem.of("the leading axes %s and %s do not broadcast", batch, batchOf(input))
                    .hint("With fewer key heads than query heads, repeat the keys and values first.");
        }
        return wider;
    }

    private static Shape batchOf(Shape shape) {
        return shape.slice(0, shape.rank() - 2);
    }
}
