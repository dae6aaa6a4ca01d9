package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Entries;
import java.util.List;

/// Gives the elements of `data`, in their order, another shape.
///
/// @param shape the new sizes; one may be -1, which stands for whatever keeps the number of elements
/// @param specialZero whether a 0 in `shape` copies the size of that axis of `data`
@Op(opset = 1)
public record Reshape(
        Output data,
        @In(value = INDEX, maxRank = 1) Output shape,
        @Default("false") boolean specialZero) implements ReshapingOp {
    @Override
    public Shape resultShape() {
        List<Dim> target = Entries.of(shape);
        if (target == null) {
            return Shape.UNKNOWN_RANK;
        }
        if (shape.shape().equals(Shape.SCALAR)) {
            require(target.getFirst().canBe(1), "shape must be a vector, or the scalar 1 for a scalar result");
            target = List.of();
        }
        return new ReshapeRule(data.shape(), target, specialZero).result();
    }
}
