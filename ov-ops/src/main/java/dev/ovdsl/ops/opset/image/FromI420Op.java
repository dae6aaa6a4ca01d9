package dev.ovdsl.ops.opset.image;

import static dev.ovdsl.ops.Problem.orFail;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An op that turns an I420 image, in one plane or three, into three channels.
public interface FromI420Op extends SingleOutputOp {
    /// The Y plane, or the whole image.
    Output y();

    /// The U plane, unless `y` holds it.
    @Nullable
    Output u();

    /// The V plane, unless `y` holds it.
    @Nullable
    Output v();

    @Override
    default TensorType infer() {
        Output u = u();
        return u == null
                ? Yuv.fromSinglePlane(y())
                : Yuv.fromPlanes(y(), List.of("u", "v"), List.of(u, orFail(v(), "u needs v too")));
    }
}
