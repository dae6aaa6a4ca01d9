package dev.ovdsl.ops.opset.image;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// The first form of [Interpolate], whose axes are an attribute and whose padding does not change the result's shape.
@Op(name = "Interpolate", opset = 1, legacy = true)
public record Interpolate1(
        @In(NUMERIC) Output data,
        @In(value = INDEX, rank = 1) Output sizes,
        List<Long> axes,
        Mode mode,
        @Default("true") boolean alignCorners,
        @Default("false") boolean antialias,
        @Default("0") List<Long> padsBegin,
        @Default("0") List<Long> padsEnd)
        implements SingleOutputOp {
    /// How neighbouring elements are combined.
    public enum Mode {
        NEAREST,
        LINEAR,
        CUBIC,
        AREA
    }

    @Override
    public TensorType infer() {
        // The runtime keeps the axes as a sorted set.
        long[] sorted = axes.stream().mapToLong(Long::longValue).sorted().toArray();
        return data.tensorType().with(Resizing.resize(data.shape(), sizes, false, sorted));
    }
}
