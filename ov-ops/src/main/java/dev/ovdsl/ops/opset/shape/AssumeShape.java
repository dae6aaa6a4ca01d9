package dev.ovdsl.ops.opset.shape;

import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// States sizes or names of `data` that inference cannot see. This op is ovdsl's own and leaves no layer in the IR,
/// so nothing checks the statement at run time.
///
/// @param shape what the shape is known to be
@Op(version = "ovdsl")
public record AssumeShape(Output data, Shape shape) implements BuildOnly {
    @Override
    public TensorType infer() {
        return data.tensorType().with(Problem.orFail(shape.merge(data.shape()), "the shape cannot be %s", shape));
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return data.values();
    }
}
