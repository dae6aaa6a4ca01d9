package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.ElementType.I64;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OpException;
import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Inputs and assertions for the tests of op families. */
public final class Operands {
    private Operands() {}

    /** A Parameter, with its shape as {@link Shape#parse} reads it. */
    public static Output input(ElementType type, String shape) {
        return Parameter.of(type, Shape.parse(shape));
    }

    /** An i64 tensor known to hold these values, as a ShapeOf chain gives it; a scalar if there is one. */
    public static Output holding(Dim... values) {
        return Node.create(Holding.TYPE, new Object[] {new Holding(List.of(values))})
                .output();
    }

    /** Like {@link #holding(Dim...)}, for sizes as {@link Dim#parse} reads them. */
    public static Output holding(String... sizes) {
        return holding(Arrays.stream(sizes).map(Dim::parse).toArray(Dim[]::new));
    }

    /** Asserts that a call is refused for this reason. */
    public static void refused(ThrowingCallable call, String reason) {
        assertThatThrownBy(call).isInstanceOf(OpException.class).hasMessageContaining(reason);
    }

    private record Holding(List<Dim> held) implements SingleOutputOp {
        static final OpType TYPE = new OpType("Holding", "Holding", "test", List.of(), List.of()) {
            @Override
            public Operation make(Object[] slots) {
                return (Holding) slots[0];
            }

            @Override
            public Object[] slots(Operation op) {
                return new Object[] {op};
            }
        };

        @Override
        public TensorType infer() {
            return new TensorType(I64, held.size() == 1 ? Shape.SCALAR : Shape.of(held.size()));
        }

        @Override
        public List<Dim> values(TensorType type) {
            return held;
        }
    }
}
