package dev.ovdsl.ops.opset.conversion;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Broadcasting;
import org.jspecify.annotations.Nullable;

/// Rounds `data * scale - shift` to an 8-bit float, then undoes the shift and the scale. The type stays the same.
///
/// @param scale broadcasts to `data`
/// @param shift has the shape of `scale`; 0 if left out
/// @param destinationType f8e4m3 or f8e5m2
@Op(opset = 13)
public record FakeConvert(
        @In(FLOAT) Output data,
        @In(FLOAT) Output scale,
        @In(FLOAT) @Nullable Output shift,
        @Default("f8e4m3") ElementType destinationType)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        require(
                destinationType == ElementType.F8E4M3 || destinationType == ElementType.F8E5M2,
                "destination_type must be f8e4m3 or f8e5m2, not %s",
                destinationType);
        Shape factors = shift == null
                ? scale.shape()
                : orFail(scale.shape().merge(shift.shape()), "scale and shift differ in shape");
        Shape shape = data.shape().merge(Broadcasting.numpy(data.shape(), factors));
        return data.tensorType().with(orFail(shape, "scale must not be larger than data"));
    }
}
