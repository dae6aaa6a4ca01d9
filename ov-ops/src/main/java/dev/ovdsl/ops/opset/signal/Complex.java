package dev.ovdsl.ops.opset.signal;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;

/// Shapes of complex tensors, whose last axis holds the real and the imaginary part.
final class Complex {
    private static final Shape PARTS = Shape.of(2);

    private Complex() {}

    /// The shape without the axis of the parts.
    static Shape numbers(Shape shape) {
        if (!shape.hasRank()) {
            return shape;
        }
        if (shape.rank() < 2 || !shape.dim(-1).canBe(2)) {
            throw Problem.of("data must be complex, with a last axis of 2 after the others")
                    .hint("Stack the real and imaginary parts, or use rdft for a real signal.");
        }
        return shape.slice(0, shape.rank() - 1);
    }

    /// The shape with the axis of the parts.
    static Shape withParts(Shape numbers) {
        return numbers.concat(PARTS);
    }

    /// How many frequencies a real signal has: the others are their mirror images.
    static Dim bins(Dim samples) {
        return samples.floorDiv(2).plus(1);
    }
}
