package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.IndexChecks;
import java.util.Arrays;

/// Finds the elements of `data` that are not zero. The result is `[rank, count]`: a column of indices for each.
@Op(opset = 3)
public record NonZero(Output data, @Default("i64") ElementType outputType) implements SingleOutputOp {
    /// A larger constant is not read just to count.
    private static final int MOST_COUNTED = 1 << 16;

    @Override
    public TensorType infer() {
        IndexChecks.type(outputType, "output_type");
        require(data.type() != ElementType.STRING, "strings cannot be compared with zero");
        Shape shape = data.shape();
        Dim count = count();
        // A scalar gives [1, 1] or [0, 0].
        Dim rank = !shape.hasRank() ? Dim.UNKNOWN : shape.rank() == 0 ? count : Dim.of(shape.rank());
        return new TensorType(outputType, Shape.of(rank, count));
    }

    private Dim count() {
        NdArray constant = data.constant();
        if (constant == null || constant.size() > MOST_COUNTED) {
            return Dim.between(0, data.shape().elements().max());
        }
        return Dim.of(Arrays.stream(constant.toDoubleArray())
                .filter(element -> element != 0)
                .count());
    }
}
