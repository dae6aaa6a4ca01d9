package dev.ovdsl.ops.opset.matrix;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Inverts the square matrices in the last two axes.
///
/// @param adjoint whether to give the transposed inverse
@Op(opset = 14)
public record Inverse(
        @In(FLOAT) Output data, @Default("false") boolean adjoint) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape shape = data.shape();
        require(!shape.hasRank() || shape.rank() > 1, "data must have at least 2 axes");
        Dim side = orFail(
                shape.dim(-2).merge(shape.dim(-1)),
                "the matrices are not square (%s by %s)",
                shape.dim(-2),
                shape.dim(-1));
        return data.tensorType().with(shape.with(-2, side).with(-1, side));
    }
}
