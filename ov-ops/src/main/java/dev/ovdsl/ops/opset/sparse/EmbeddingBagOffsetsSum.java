package dev.ovdsl.ops.opset.sparse;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// Looks up rows of a table and sums each bag. The bags are runs of `indices`, of any length.
///
/// @param offsets where in `indices` each bag starts, in rising order
/// @param defaultIndex the row that an empty bag gives; -1 for zeros
/// @param perSampleWeights a factor for each index
@Op(opset = 3)
public record EmbeddingBagOffsetsSum(
        @In(NUMERIC) Output table,
        @In(value = I32_OR_I64, variable = "I", rank = 1) Output indices,
        @In(value = I32_OR_I64, variable = "I", rank = 1) Output offsets,

        @In(value = I32_OR_I64, variable = "I", rank = 0) @Default("-1") @Nullable
        Output defaultIndex,

        @In(value = NUMERIC, rank = 1) @Nullable Output perSampleWeights)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return Bags.byOffsets(table, indices, offsets, defaultIndex, perSampleWeights);
    }
}
