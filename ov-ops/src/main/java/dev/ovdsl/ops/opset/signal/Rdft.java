package dev.ovdsl.ops.opset.signal;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.I32_OR_I64;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// The discrete Fourier transform of real data. The result is complex, and along the last of `axes` it keeps only the
/// first `size / 2 + 1` frequencies.
///
/// @param axes the axes to transform
/// @param signalSize the size that each of `axes` is cut or padded to; -1 keeps it, but the CPU does not run that
@Op(name = "RDFT", opset = 9)
public record Rdft(
        @In(FLOAT) Output data,
        @In(value = I32_OR_I64, rank = 1, variable = "") Output axes,

        @In(value = I32_OR_I64, rank = 1, variable = "") @Nullable
        Output signalSize)
        implements FourierOp {
    @Override
    public TensorType infer() {
        return data.tensorType().with(Complex.withParts(transformed(data.shape())));
    }

    @Override
    public Dim lastResultSize(Dim signalSize) {
        return Complex.bins(signalSize);
    }
}
