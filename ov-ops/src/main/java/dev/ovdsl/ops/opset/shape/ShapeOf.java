package dev.ovdsl.ops.opset.shape;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.IndexChecks;
import java.util.List;

/// Gives the sizes of the axes of `data` as a vector.
@Op(opset = 3, alsoReads = 1)
public record ShapeOf(Output data, @Default("i64") ElementType outputType) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        IndexChecks.type(outputType, "output_type");
        Shape shape = data.shape();
        return new TensorType(outputType, shape.hasRank() ? Shape.ofSizes(shape.rank()) : Shape.ofRank(1));
    }

    @Override
    public List<Dim> values(TensorType type) {
        return data.shape().dims();
    }
}
