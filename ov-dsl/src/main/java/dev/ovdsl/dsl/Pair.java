package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;

import com.google.common.primitives.Longs;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.call.Literals;
import dev.ovdsl.ops.opset.conversion.ConversionOps;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/// The two operands of an elementwise call, in their common type.
record Pair(Output a, Output b) {
    static Pair of(Object left, Object right, UnaryOperator<ElementType> rule) {
        // Nearly every call is one of these two, and building a graph is mostly such calls.
        if (left instanceof Operand a && rule.apply(a.type()) == a.type()) {
            if (right instanceof Operand b && b.type() == a.type()) {
                return new Pair(a.output(), b.output());
            }
            if (right instanceof Number && a.type().isFloat()) {
                return new Pair(a.output(), Literals.toConstant(right, a.type()));
            }
        }
        List<Tensor> both = Operands.of(Arrays.asList(left, right)).promoted(rule);
        return new Pair(both.get(0).output(), both.get(1).output());
    }

    static Pair numeric(Object left, Object right) {
        return of(left, right, Promotion::numeric);
    }

    boolean isFloat() {
        return a.type().isFloat();
    }

    /// Applies `op`, to integers under 32 bits as i32 and then wrapped, since the CPU would saturate them.
    Tensor wrapping(BinaryOperator<Output> op) {
        ElementType type = a.type();
        if (Integers.isNarrow(type)) {
            return Tensor.of(Integers.narrow(asI32(op), type));
        }
        return Tensor.of(type == I64 && negatesLowest() ? ConversionOps.convert(asI32(op), type) : op.apply(a, b));
    }

    private Output asI32(BinaryOperator<Output> op) {
        return op.apply(ConversionOps.convert(a, I32), ConversionOps.convert(b, I32));
    }

    /// To subtract an i64 constant the plugin negates it, and then cuts it down to i32, which changes the lowest i32.
    private boolean negatesLowest() {
        long[] known = b.longs();
        return a.longs() == null
                && known != null
                && Longs.contains(known, Integer.MIN_VALUE)
                && Arrays.stream(known).allMatch(I32::holds);
    }
}
