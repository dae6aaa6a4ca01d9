package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.opset.shape.ShapeOps.roll;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.shape.Roll;
import dev.ovdsl.ops.opset.shape.ShapeOps;

/// A copy that OpenVINO's passes neither drop nor work out: a Roll by nothing. The plugin copies a constant only once.
final class Opaque {
    private Opaque() {}

    static Output copyOf(Output value) {
        return value.shape().equals(Shape.SCALAR)
                ? ShapeOps.squeeze(roll(ShapeOps.unsqueeze(value, 0), 0, 0))
                : roll(value, 0, 0);
    }

    static boolean canCopy(Output value) {
        return value.type() != ElementType.STRING && value.type().bits() >= Byte.SIZE;
    }

    static boolean isCopy(Output value) {
        return Origins.beforeCasts(value).node().op() instanceof Roll;
    }
}
