package dev.ovdsl.ops.opset.signal;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.I32_OR_I64;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// The inverse discrete Fourier transform of complex data, divided by the number of samples.
///
/// @param axes the axes to transform; -1 is the one before the complex parts
/// @param signalSize the size that each of `axes` is cut or padded to; -1 keeps it
@Op(name = "IDFT", opset = 7)
public record Idft(
        @In(FLOAT) Output data,
        @In(value = I32_OR_I64, rank = 1, variable = "") Output axes,

        @In(value = I32_OR_I64, rank = 1, variable = "") @Nullable
        Output signalSize)
        implements FourierOp {
    @Override
    public TensorType infer() {
        return data.tensorType().with(Complex.withParts(transformed(Complex.numbers(data.shape()))));
    }
}
