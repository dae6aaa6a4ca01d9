package dev.ovdsl.ops.opset.image;

import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// Turns an image of red, green and blue into NV12. The type is u8 or a float. The CPU does not run this op.
///
/// @param data `[batch, height, width, 3]`, with an even height and width
/// @param singlePlane whether to give one output, half as high again, or two: the Y plane and the UV plane
@Op(name = "RGBtoNV12", opset = 17)
public record RgbToNv12(
        @In(rank = 4) Output data, @Default("true") boolean singlePlane) implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        return Yuv.toNv12(data, singlePlane);
    }
}
