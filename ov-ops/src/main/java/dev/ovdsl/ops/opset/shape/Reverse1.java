package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.UnaryOp;

/// Reverses `data` along some axes. Later opsets dropped this op for a Slice with the step -1.
@Op(name = "Reverse", opset = 1, legacy = true)
public record Reverse1(
        Output data, @In(rank = 1, variable = "") Output axes, Mode mode) implements UnaryOp {
    /// Whether `axes` lists the axes or has a boolean for each.
    public enum Mode {
        INDEX,
        MASK
    }

    @Override
    public void validate() {
        Shape shape = data.shape();
        if (mode == Mode.MASK) {
            require(axes.type() == ElementType.BOOLEAN, "a mask must be boolean, not %s", axes.type());
            require(
                    !shape.hasRank() || axes.shape().elements().canBe(shape.rank()),
                    "the mask must have an entry for each axis");
            return;
        }
        require(axes.type().isInteger(), "axes must have an integer type, not %s", axes.type());
        long[] listed = axes.longs();
        if (listed != null && shape.hasRank()) {
            Axes.normalize(listed, shape.rank());
        }
    }
}
