package dev.ovdsl.ops.opset.conversion;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An op that casts its `data` to another element type.
interface CastOp extends SingleOutputOp {
    /// The input.
    Output data();

    /// The type of the result.
    ElementType destinationType();

    @Override
    default TensorType infer() {
        ElementType from = data().type();
        ElementType to = destinationType();
        require((from == ElementType.STRING) == (to == ElementType.STRING), "there is no cast from %s to %s", from, to);
        return data().tensorType().with(to);
    }

    @Override
    default @Nullable List<Dim> values(TensorType type) {
        return cast(data(), type.type());
    }

    /// What is known of the elements of a small tensor once it is cast to an integer or boolean type.
    static @Nullable List<Dim> cast(Output data, ElementType to) {
        if (to == ElementType.BOOLEAN) {
            return Values.map(data, value -> Values.truth(!value.canBe(0), value.is(0)));
        }
        NdArray constant = data.constant();
        if (constant == null || !data.type().isFloat()) {
            return data.values();
        }
        return Arrays.stream(constant.toDoubleArray())
                .mapToObj(CastOp::truncate)
                .toList();
    }

    /// The CPU holds f64 as f32, which must not change the result.
    private static Dim truncate(double value) {
        boolean agreed = Math.abs(value) < Integer.MAX_VALUE && (long) value == (long) (float) value;
        return agreed ? Dim.of((long) value) : Dim.ANY_VALUE;
    }
}
