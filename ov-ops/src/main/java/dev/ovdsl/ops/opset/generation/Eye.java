package dev.ovdsl.ops.opset.generation;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Values;
import org.jspecify.annotations.Nullable;

/// Makes matrices with ones on one diagonal and zeros elsewhere.
///
/// @param diagonalIndex 0 for the main diagonal, positive for one above it and negative for one below
/// @param batchShape the sizes of the axes before the matrix
@Op(opset = 9)
public record Eye(
        @In(value = I32_OR_I64, maxRank = 1, variable = "") Output numRows,
        @In(value = I32_OR_I64, maxRank = 1, variable = "") Output numColumns,

        @In(value = I32_OR_I64, maxRank = 1, variable = "") @Default("0")
        Output diagonalIndex,

        @In(value = I32_OR_I64, rank = 1, variable = "") @Nullable
        Output batchShape,

        @Default("f32") ElementType outputType)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        require(outputType != ElementType.STRING, "output_type cannot be string");
        Values.requireOne(diagonalIndex, "diagonal_index");
        Shape matrix = Shape.of(Values.size(numRows, "num_rows"), Values.size(numColumns, "num_columns"));
        Shape batch = batchShape == null ? Shape.SCALAR : Values.shape(batchShape, "batch_shape");
        return new TensorType(outputType, batch.concat(matrix));
    }
}
