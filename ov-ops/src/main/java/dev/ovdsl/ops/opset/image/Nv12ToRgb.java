package dev.ovdsl.ops.opset.image;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// Turns an NV12 image into `[batch, height, width, 3]`: red, green and blue, from 0 to 255. The type is u8 or a float.
///
/// @param y `[batch, height, width, 1]`; without `uv`, half as high again, with those rows below
/// @param uv `[batch, height / 2, width / 2, 2]`
@Op(name = "NV12toRGB", opset = 8)
public record Nv12ToRgb(
        @In(rank = 4) Output y, @In(rank = 4) @Nullable Output uv) implements FromNv12Op {}
