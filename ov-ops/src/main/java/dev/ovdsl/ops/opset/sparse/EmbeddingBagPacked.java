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

/// Looks up rows of a table and gives the sum or mean of each bag. All bags have the same size.
///
/// @param indices `[bags, bag size]`
/// @param perSampleWeights a factor for each index; only for the sum
@Op(opset = 15)
public record EmbeddingBagPacked(
        @In(NUMERIC) Output table,
        @In(value = I32_OR_I64, variable = "I", rank = 2) Output indices,
        @In(value = NUMERIC, rank = 2) @Nullable Output perSampleWeights,
        @Default("sum") BagReduction reduction)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Bags.checkWeights(reduction, perSampleWeights);
        return Bags.packed(table, indices, perSampleWeights);
    }
}
