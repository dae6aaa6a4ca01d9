package dev.ovdsl.ops.opset.image;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An op that turns an NV12 image, in one plane or two, into three channels.
public interface FromNv12Op extends SingleOutputOp {
    /// The Y plane, or the whole image.
    Output y();

    /// The plane of U and V, unless `y` holds it.
    @Nullable
    Output uv();

    @Override
    default TensorType infer() {
        Output uv = uv();
        return uv == null ? Yuv.fromSinglePlane(y()) : Yuv.fromPlanes(y(), List.of("uv"), List.of(uv));
    }
}
