package dev.ovdsl.ops.opset.matrix;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Broadcasting;

/// Multiplies the matrices in the last two axes; the axes before them broadcast. A vector counts as a row on the left
/// and as a column on the right, and its axis is not in the result.
///
/// @param transposeA whether to swap the last two axes of `a` first
/// @param transposeB whether to swap the last two axes of `b` first, as a weight stored as `[out, in]` needs
@Op(opset = 1)
public record MatMul(
        @In(NUMERIC) Output a,
        @In(NUMERIC) Output b,
        @Default("false") boolean transposeA,
        @Default("false") boolean transposeB)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape left = a.shape();
        Shape right = b.shape();
        if (!left.hasRank() || !right.hasRank()) {
            return a.tensorType().with(Shape.UNKNOWN_RANK);
        }
        Problem.require(left.rank() > 0 && right.rank() > 0, "a scalar is not a matrix; use multiply");
        int innerA = left.rank() > 1 && transposeA ? -2 : -1;
        int innerB = right.rank() > 1 && !transposeB ? -2 : -1;
        checkInner(left.dim(innerA), right, innerB);
        if (right.rank() == 2 && innerA == -1) {
            return a.tensorType().with(left.with(-1, right.dim(-3 - innerB)));
        }
        Shape batch = Broadcasting.numpy(batchOf(left), batchOf(right));
        return a.tensorType().with(batch.concat(outer(left, innerA)).concat(outer(right, innerB)));
    }

    private void checkInner(Dim inner, Shape right, int innerB) {
        if (!inner.canBe(right.dim(innerB))) {
            Problem problem = Problem.of("inner sizes differ (%s and %s)", inner, right.dim(innerB));
            boolean swapped = right.rank() > 1 && inner.canBe(right.dim(-3 - innerB));
            String stored = transposeB ? "[in, out]" : "[out, in]";
            throw swapped
                    ? problem.hint("b is stored as " + stored + "? Pass transposeB = " + !transposeB + ".")
                    : problem;
        }
    }

    private static Shape batchOf(Shape shape) {
        return shape.slice(0, Math.max(shape.rank() - 2, 0));
    }

    /// Whichever of the last two axes is not the inner one.
    private static Shape outer(Shape shape, int inner) {
        return shape.rank() == 1 ? Shape.SCALAR : Shape.of(shape.dim(-3 - inner));
    }
}
