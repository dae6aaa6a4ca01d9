package dev.ovdsl.dsl.process;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Tensor;
import java.util.List;

/// Where the caller's image lies in the one that the model sees, after all resizing, cropping and padding: a point
/// `p` lands at `p * scale + offset`. Each part is an f32 pair of x and y, in pixels, and follows run-time sizes.
///
/// @param originalSize the width and height of the caller's image
/// @param size the width and height of what the model sees
public record Placement(Tensor scale, Tensor offset, Tensor originalSize, Tensor size) {
    static Placement whole(Tensor height, Tensor width) {
        Tensor size = pair(width, height);
        return new Placement(Tensor.ones(F32, 2), Tensor.zeros(F32, 2), size, size);
    }

    /// Boxes `[..., 4]` of left, top, right and bottom in the model's pixels, in the caller's and cut to its image.
    public Tensor toOriginal(Tensor boxes) {
        return boxes.sub(offset.tile(2)).div(scale.tile(2)).maximum(0).minimum(originalSize.tile(2));
    }

    Placement resized(Tensor height, Tensor width) {
        Tensor next = pair(width, height);
        Tensor factor = next.div(size);
        return new Placement(scale.mul(factor), offset.mul(factor), originalSize, next);
    }

    Placement framed(Tensor top, Tensor left, long height, long width) {
        return new Placement(scale, offset.sub(pair(left, top)), originalSize, pair(width, height));
    }

    private static Tensor pair(Object x, Object y) {
        return Tensor.stack(List.of(Tensor.constant(x), Tensor.constant(y)), 0).cast(F32);
    }
}
