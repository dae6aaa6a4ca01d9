package dev.ovdsl.ops.opset.generation;

import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Values;
import dev.ovdsl.ops.opset.conversion.Convert;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Counts from `start` in steps of `step`, up to but not including `stop`.
///
/// @param step not zero; a negative one counts down
/// @param outputType the type of the result. For an integer type the three inputs are first truncated
@Op(opset = 4)
public record Range(
        @In(value = NUMERIC, rank = 0, variable = "") Output start,
        @In(value = NUMERIC, rank = 0, variable = "") Output stop,
        @In(value = NUMERIC, rank = 0, variable = "") Output step,
        ElementType outputType)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        require(outputType.isNumeric(), "output_type must be numeric, not %s", outputType);
        return new TensorType(outputType, Shape.of(length()));
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        Dim first = whole(start);
        Dim stride = whole(step);
        var values = new ArrayList<Dim>();
        for (int i = 0; i < type.shape().dim(0).value(); i++) {
            values.add(Values.in32Bits(first.plus(stride.times(i))));
        }
        return values;
    }

    private Dim length() {
        Dim stride = whole(step);
        Double by = number(step);
        require(
                !stride.is(0),
                "step cannot be zero%s",
                by == null || by == 0 ? "" : ", which " + by + " is as " + outputType);
        Dim span =
                stride.max() < 0 ? whole(start).minus(whole(stop)) : whole(stop).minus(whole(start));
        if (stride.isStatic() && !span.equals(Dim.ANY_VALUE)) {
            return span.atLeast(0).ceilDiv(Math.absExact(stride.value()));
        }
        Double from = number(start);
        Double to = number(stop);
        if (from == null || to == null || by == null) {
            return Dim.UNKNOWN;
        }
        double count = Math.ceil((to - from) / by);
        require(count < Dim.UNBOUNDED, "a range from %s to %s by %s has no end", from, to, by);
        return Dim.of(Math.max((long) count, 0));
    }

    /// What is known of an input as a whole number; nothing if its fraction counts.
    private Dim whole(Output input) {
        List<Dim> values = beforeCast(input).values();
        if (values != null) {
            return values.getFirst();
        }
        Double number = number(input);
        boolean whole = number != null && Math.abs(number) < 0x1p62 && (outputType.isInteger() || number % 1 == 0);
        return number != null && whole ? Dim.of(number.longValue()) : Dim.ANY_VALUE;
    }

    /// The value of an input, if it is known while building.
    private static @Nullable Double number(Output input) {
        NdArray constant = beforeCast(input).constant();
        if (constant != null) {
            return constant.cast(input.type()).getDouble(0);
        }
        long[] values = beforeCast(input).longs();
        return values == null ? null : (double) values[0];
    }

    /// Looks through a cast to f32 or f64, which stands before compressed constants and sizes used as floats.
    private static Output beforeCast(Output input) {
        boolean wide = input.type().isFloat() && input.type().bits() >= Float.SIZE;
        return wide && input.node().op() instanceof Convert cast ? cast.data() : input;
    }
}
