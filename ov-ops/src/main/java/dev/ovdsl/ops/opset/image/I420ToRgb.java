package dev.ovdsl.ops.opset.image;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// Turns an I420 image into `[batch, height, width, 3]`: red, green and blue, from 0 to 255. The type is u8 or a float.
///
/// @param y `[batch, height, width, 1]`; without `u` and `v`, half as high again, with those planes below
/// @param u `[batch, height / 2, width / 2, 1]`
/// @param v shaped like `u`
@Op(name = "I420toRGB", opset = 8)
public record I420ToRgb(
        @In(rank = 4) Output y,
        @In(rank = 4) @Nullable Output u,
        @In(rank = 4) @Nullable Output v) implements FromI420Op {}
