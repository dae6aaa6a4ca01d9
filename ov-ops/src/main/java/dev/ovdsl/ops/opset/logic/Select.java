package dev.ovdsl.ops.opset.logic;

import static dev.ovdsl.ops.Accepts.BOOLEAN;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.IrName;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Broadcasting;
import dev.ovdsl.ops.opset.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Takes each element from `then` where `condition` is true and from `otherwise` where it is false. All three
/// broadcast.
@Op(opset = 1)
public record Select(
        @In(BOOLEAN) Output condition,
        Output then,
        @IrName("else") Output otherwise,
        Broadcasting broadcasting) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape choices = broadcasting.apply(then.shape(), otherwise.shape());
        return then.tensorType().with(broadcasting.apply(choices, condition.shape()));
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        if (then.values() == null && otherwise.values() == null) {
            return null;
        }
        int count = (int) type.shape().elements().value();
        List<Dim> tests = Values.spread(condition, count);
        List<Dim> yes = Values.spread(then, count);
        List<Dim> no = Values.spread(otherwise, count);
        var values = new ArrayList<Dim>(count);
        for (int i = 0; i < count; i++) {
            Dim test = tests.get(i);
            values.add(
                    test.isStatic()
                            ? (test.is(0) ? no : yes).get(i)
                            : yes.get(i).union(no.get(i)));
        }
        return values;
    }

    @Override
    public void adjustIr(Map<String, String> attributes) {
        broadcasting.adjustIr(attributes);
    }
}
