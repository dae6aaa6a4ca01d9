package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Problem.orFail;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Entries;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Joins tensors along one axis. Their other sizes must agree.
@Op(opset = 1)
public record Concat(List<Output> inputs, int axis) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape common = Shape.UNKNOWN_RANK;
        Dim total = Dim.of(0);
        for (Output input : inputs) {
            Shape merged = common.merge(input.shape().with(axis, Dim.UNKNOWN));
            common = orFail(
                    merged,
                    "the shapes may differ only along axis %d, but %s does not fit %s",
                    axis,
                    input.shape(),
                    common);
            total = total.plus(input.shape().dim(axis));
        }
        return inputs.getFirst().tensorType().with(common.with(axis, total));
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        var parts = new ArrayList<List<Dim>>();
        for (Output input : inputs) {
            List<Dim> part = Entries.of(input);
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        var values = new ArrayList<Dim>();
        Shape shape = type.shape();
        int rows = shape.elements().is(0)
                ? 0
                : (int) shape.slice(0, shape.axis(axis)).elements().value();
        for (int row = 0; row < rows; row++) {
            for (List<Dim> part : parts) {
                int length = part.size() / rows;
                values.addAll(part.subList(row * length, (row + 1) * length));
            }
        }
        return values;
    }
}
