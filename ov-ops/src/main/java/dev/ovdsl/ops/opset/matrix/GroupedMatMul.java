package dev.ovdsl.ops.opset.matrix;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// Multiplies each group of rows by a matrix of its own, as the experts of a mixture do.
///
/// @param a `[groups, rows, in]`, or `[rows, in]` with `offsets`
/// @param b `[groups, out, in]`
/// @param offsets for each group, the row of `a` before which it ends
@Op(opset = 17)
public record GroupedMatMul(
        @In(value = NUMERIC, rank = 2, maxRank = 3) Output a,
        @In(value = NUMERIC, rank = 3) Output b,

        @In(value = I32_OR_I64, rank = 1, variable = "") @Nullable
        Output offsets)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape left = a.shape();
        Shape right = b.shape();
        require(left.dim(-1).canBe(right.dim(2)), "inner sizes differ (%s and %s)", left.dim(-1), right.dim(2));
        require(offsets != null || left.canHaveRank(3), "a matrix needs offsets that split its rows into groups");
        boolean flat = offsets != null && left.canHaveRank(2);
        if (flat) {
            checkOffsets();
        }
        Dim count = (offsets != null && flat ? offsets.shape() : left).dim(0);
        Dim groups = orFail(count.merge(right.dim(0)), "the numbers of groups differ (%s and %s)", count, right.dim(0));
        Shape rows = Shape.of(left.dim(-2), right.dim(1));
        return a.tensorType().with(flat ? rows : Shape.of(groups).concat(rows));
    }

    private void checkOffsets() {
        long[] ends = offsets == null ? null : offsets.longs();
        Dim rows = a.shape().dim(-2);
        for (int i = 0; ends != null && i < ends.length; i++) {
            require(ends[i] >= (i == 0 ? 0 : ends[i - 1]), "offsets cannot be negative or fall");
            require(ends[i] <= rows.max(), "the offset %d is beyond the %s rows", ends[i], rows);
        }
    }
}
