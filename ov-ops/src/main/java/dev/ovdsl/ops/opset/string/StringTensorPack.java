package dev.ovdsl.ops.opset.string;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.INTEGER;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Makes strings from ranges of UTF-8 bytes.
///
/// @param begins where each string starts in `symbols`; the result has this shape
/// @param ends where each string ends, exclusive
/// @param symbols the bytes, as u8
@Op(opset = 15)
public record StringTensorPack(
        @In(I32_OR_I64) Output begins,
        @In(I32_OR_I64) Output ends,
        @In(value = INTEGER, rank = 1, variable = "") Output symbols)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        require(symbols.type() == ElementType.U8, "symbols must be u8, not %s", symbols.type());
        Shape shape = orFail(begins.shape().merge(ends.shape()), "begins and ends differ in shape");
        checkRanges();
        return new TensorType(ElementType.STRING, shape);
    }

    private void checkRanges() {
        long[] from = begins.longs();
        long[] to = ends.longs();
        Dim bytes = symbols.shape().dim(0);
        for (int i = 0; from != null && to != null && i < from.length; i++) {
            require(
                    from[i] >= 0 && from[i] <= to[i] && to[i] <= bytes.max(),
                    "string %d runs from %d to %d, which is no range within %s bytes",
                    i,
                    from[i],
                    to[i],
                    bytes);
        }
    }
}
