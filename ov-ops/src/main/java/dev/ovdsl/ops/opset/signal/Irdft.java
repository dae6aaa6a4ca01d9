package dev.ovdsl.ops.opset.signal;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.I32_OR_I64;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// The inverse of RDFT: real data from the first half of its frequencies. Along the last of `axes` the result has
/// `2 * (size - 1)` samples unless told otherwise.
///
/// @param axes the axes to transform; -1 is the one before the complex parts
/// @param signalSize the size of the result along each of `axes`; -1 takes the default, but the CPU does not run that
@Op(name = "IRDFT", opset = 9)
public record Irdft(
        @In(FLOAT) Output data,
        @In(value = I32_OR_I64, rank = 1, variable = "") Output axes,

        @In(value = I32_OR_I64, rank = 1, variable = "") @Nullable
        Output signalSize)
        implements FourierOp {
    @Override
    public TensorType infer() {
        return data.tensorType().with(transformed(Complex.numbers(data.shape())));
    }

    @Override
    public Dim lastSignalSize(Dim size) {
        return size.plus(-1).atLeast(0).times(2);
    }
}
