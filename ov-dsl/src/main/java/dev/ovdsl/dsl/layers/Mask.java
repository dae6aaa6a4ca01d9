package dev.ovdsl.dsl.layers;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.comparison.Equal;
import dev.ovdsl.ops.opset.comparison.Less;
import dev.ovdsl.ops.opset.comparison.NotEqual;
import dev.ovdsl.ops.opset.logic.LogicalAnd;
import dev.ovdsl.ops.opset.logic.LogicalOr;
import dev.ovdsl.ops.opset.logic.Select;
import dev.ovdsl.ops.opset.shape.Unsqueeze;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Which keys each query may look at.
public final class Mask {
    private final Tensor allowed;
    private final boolean mayHideAll;

    private Mask(Tensor allowed, boolean mayHideAll) {
        this.allowed = allowed;
        this.mayHideAll = mayHideAll;
    }

    /// From booleans or integers that broadcast to `[batch, heads, queries, keys]`: other than zero where a query may
    /// look.
    public static Mask of(Operand allowed) {
        int rank = allowed.shape().rank();
        Problem.require(
                !allowed.type().isFloat(),
                "A mask holds booleans or integers, not %s; compare it first",
                allowed.type());
        Problem.require(
                rank <= 4,
                "A mask must broadcast to [batch, heads, queries, keys], which %s does not",
                allowed.shape());
        return new Mask(
                Tensor.of(allowed)
                        .cast(BOOLEAN)
                        .unsqueeze(IntStream.range(0, 4 - rank).toArray()),
                true);
    }

    /// From a tokenizer's `[batch, keys]` mask, which is zero at padding.
    public static Mask padding(Operand real) {
        Problem.require(real.shape().rank() == 2, "A padding mask is [batch, keys], not %s", real.shape());
        return of(Tensor.of(real).unsqueeze(1, 2));
    }

    /// No query looks ahead. The queries stand for the last of the keys, so keys from the past are seen by all. Each
    /// count is a number or a run-time size.
    public static Mask causal(Object queries, Object keys) {
        return of(distances(queries, keys).greaterEqual(0));
    }

    /// Like [#causal] and [#padding] together, but padding sees itself. No row is empty then, so attention needs no
    /// step after it, which paged attention could not take over.
    static Mask decoding(Object queries, Object keys, Operand real) {
        Tensor distances = distances(queries, keys);
        return new Mask(padding(real).allowed.and(distances.greater(0)).or(distances.equal(0)), false);
    }

    /// The padding mask that [#decoding] was given, from its [#bias]; null if `bias` was made in another way.
    static @Nullable Output realOfDecoding(Output bias) {
        return bias.node().op() instanceof Select select
                        && select.condition().node().op() instanceof LogicalOr either
                        && either.b().node().op() instanceof Equal itself
                        && either.a().node().op() instanceof LogicalAnd both
                        && both.b().node().op() instanceof Less behind
                        && behind.b().equals(itself.a())
                        && both.a().node().op() instanceof NotEqual nonzero
                        && nonzero.a().node().op() instanceof Unsqueeze spread
                ? spread.data()
                : null;
    }

    /// What both masks allow.
    public Mask and(Mask other) {
        return of(allowed.and(other.allowed));
    }

    /// What is added to the scores. An empty row is left open, since its softmax would be NaN.
    Tensor bias(ElementType type) {
        Tensor open = mayHideAll ? allowed.or(seesAny().not()) : allowed;
        return open.where(Tensor.constant(0, type), Tensor.constant(Double.NEGATIVE_INFINITY, type));
    }

    /// `attended` with zeros for the queries that see nothing.
    Tensor clearEmptyRows(Tensor attended) {
        return mayHideAll ? seesAny().where(attended, 0) : attended;
    }

    private Tensor seesAny() {
        return allowed.keepDims().any(-1);
    }

    /// How far each key lies behind each query.
    private static Tensor distances(Object queries, Object keys) {
        Tensor end = Tensor.constant(keys, I64);
        return Tensor.range(end.sub(queries), end, 1).unsqueeze(1).sub(Tensor.range(end));
    }
}
