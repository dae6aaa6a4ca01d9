package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// The first form of [GatherNd], whose result has the batch axes flattened into one.
@Op(name = "GatherND", opset = 5, legacy = true)
public record GatherNd5(
        Output data,
        @In(INDEX) Output indices,
        @Default("0") int batchDims) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape shape = Indices.byTuples(data.shape(), indices, batchDims);
        if (shape.hasRank() && batchDims > 1) {
            shape = Shape.of(shape.slice(0, batchDims).elements()).concat(shape.slice(batchDims, shape.rank()));
        }
        return data.tensorType().with(shape);
    }
}
