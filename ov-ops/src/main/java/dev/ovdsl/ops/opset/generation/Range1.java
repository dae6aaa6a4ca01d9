package dev.ovdsl.ops.opset.generation;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The first form of [Range], whose inputs and result all have one type.
@Op(name = "Range", opset = 1, legacy = true)
public record Range1(
        @In(value = NUMERIC, rank = 0) Output start,
        @In(value = NUMERIC, rank = 0) Output stop,
        @In(value = NUMERIC, rank = 0) Output step)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        return current().infer();
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return current().values(type);
    }

    private Range current() {
        return new Range(start, stop, step, start.type());
    }
}
