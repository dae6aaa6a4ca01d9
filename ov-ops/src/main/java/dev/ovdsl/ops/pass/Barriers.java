package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.maximum;
import static dev.ovdsl.ops.opset.shape.ShapeOps.roll;
import static dev.ovdsl.ops.opset.shape.ShapeOps.squeeze;
import static dev.ovdsl.ops.opset.shape.ShapeOps.unsqueeze;
import static dev.ovdsl.ops.opset.shape.ShapeOps.variadicSplit;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.shape.Roll;
import java.util.List;

/// Steps that change no value, and that OpenVINO does not see through.
final class Barriers {
    private Barriers() {}

    /// A split into one part, which no pass removes. It needs an axis, and copies nothing.
    static Output apart(Output value) {
        return SizePlaces.like(variadicSplit(value, 0, List.of(-1L)).getFirst(), value);
    }

    /// An elementwise op that is in no pattern. It reads its input twice, so it is not fused with the op before it, and
    /// it shares a kernel with those after it.
    static Output unfused(Output value) {
        return maximum(value, value);
    }

    /// A real copy, which the passes cannot work out even for a constant: a Roll by nothing. The plugin copies a
    /// constant only once.
    static Output copied(Output value) {
        return value.shape().equals(Shape.SCALAR) ? squeeze(roll(unsqueeze(value, 0), 0, 0)) : roll(value, 0, 0);
    }

    static boolean canCopy(Output value) {
        return value.type() != ElementType.STRING && value.type().bits() >= Byte.SIZE;
    }

    static boolean isCopy(Output value) {
        return Origins.beforeCasts(value).node().op() instanceof Roll;
    }
}
