package dev.ovdsl.ops.opset.sparse;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// Looks up rows of a table and sums each bag. All bags have the same size.
///
/// @param indices `[bags, bag size]`
/// @param perSampleWeights a factor for each index
@Op(opset = 3)
public record EmbeddingBagPackedSum(
        @In(NUMERIC) Output table,
        @In(value = I32_OR_I64, variable = "I", rank = 2) Output indices,
        @In(value = NUMERIC, rank = 2) @Nullable Output perSampleWeights)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return Bags.packed(table, indices, perSampleWeights);
    }
}
