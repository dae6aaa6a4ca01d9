package dev.ovdsl.ops.call;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.U8;
import static dev.ovdsl.ops.call.Decorators.binary;
import static dev.ovdsl.ops.call.Decorators.nameable;
import static dev.ovdsl.ops.call.Decorators.unary;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.abs;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.matrix.MatrixOps.matMul;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OpException;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DecoratorsTest {
    private final ModelBuilder g = new ModelBuilder("g");
    private final Output half = g.input("x", F16, Shape.of(2));

    @Test
    void anArrayWithNoRowsKeepsItsTypeAndRank() {
        assertThat(Literals.toArray(new float[0][3])).isEqualTo(NdArray.of(new float[0], 0, 0));
    }

    @Test
    void wrapAUsersOwnFactory() {
        Factory distance = binary(call -> List.of(abs(subtract(call.input(0), call.input(1)))));
        try (var _ = g.scope("loss")) {
            Output result = distance.make(Call.of(0.5, half).named("d")).getFirst();
            Output literal = result.node().inputs().getFirst().node().inputs().getFirst();
            assertThat(result.node().name()).isEqualTo("loss/d");
            assertThat(literal.node().name()).isEqualTo("loss/d/in0");
            assertThat(literal.constant()).isEqualTo(NdArray.scalar(F16, 0.5));
        }
    }

    @Test
    void composeAndNameOnce() {
        Factory twice = nameable(unary(unary(call -> List.of(add(call.input(0), call.input(0))))));
        Node node = twice.make(Call.of(half).named("y")).getFirst().node();
        assertThat(node).hasToString("Add \"y\"");
        assertThat(twice.make(Call.of(new float[3][2])).getFirst().shape()).isEqualTo(Shape.of(3, 2));
    }

    @Test
    void aFactoryThatReturnsItsInputDoesNotRenameIt() {
        Output named = unary(call -> List.of(call.input(0)))
                .make(Call.of(half).named("same"))
                .getFirst();
        assertThat(named.node()).hasToString("Identity \"same\"");
        assertThat(named.node().inputs()).containsExactly(half);
    }

    @Test
    void aLiteralTakesTheTypeThatItMeets() {
        assertThat(multiply(half, 0.5).type()).isEqualTo(F16);
        assertThat(multiply(3, half).type()).isEqualTo(F16);
        assertThat(add(1, 2).type()).isEqualTo(I32);
        assertThat(add(1, 2L).type()).isEqualTo(I64);
        assertThat(add(1, 2.5).type()).isEqualTo(F32);
        assertThat(add(NdArray.scalar(U8, 1), 2).type()).isEqualTo(U8);
        assertThat(ShapeOps.pad(half, List.of(1), List.of(1), o -> o.padValue(7))
                        .node()
                        .inputs())
                .extracting(Output::type)
                .containsExactly(F16, I64, I64, F16);
    }

    @Test
    void everyKindOfLiteralBecomesAnArray() {
        assertThat(Literals.toArray(new double[][] {{1, 2}, {3, 4}}))
                .isEqualTo(NdArray.of(new float[] {1, 2, 3, 4}, 2, 2));
        assertThat(Literals.toArray(List.of(List.of(1), List.of(2.5))))
                .isEqualTo(NdArray.of(new float[] {1, 2.5f}, 2, 1));
        assertThat(Literals.toArray(FloatBuffer.wrap(new float[] {1, 2, 3}).position(1)))
                .isEqualTo(NdArray.of(new float[] {2, 3}));
        assertThat(Literals.toArray(List.of("a", "é"))).isEqualTo(NdArray.of(new String[] {"a", "é"}));
        assertThat(Literals.toArray(true).type()).isEqualTo(BOOLEAN);
        assertThat(Literals.toArray(new int[] {7}).shape()).isEqualTo(Shape.of(1));
        assertThat(Literals.toArray(Long.MAX_VALUE - 1).getLong(0)).isEqualTo(Long.MAX_VALUE - 1);
    }

    @Test
    void aLiteralThatDoesNotFitIsAnError() {
        assertThatThrownBy(() -> add(Parameter.of(U8, Shape.SCALAR), 300))
                .hasMessageStartingWith("Add: the literal 300 does not fit u8");
        assertThatThrownBy(() -> add(Parameter.of(I32, Shape.SCALAR), 0.5))
                .hasMessageContaining("0.5 does not fit i32");
        assertThatThrownBy(() -> add(half, 1e6)).hasMessageContaining("does not fit f16");
        assertThatThrownBy(() -> add(half, new float[][] {{1}, {2, 3}})).hasMessageContaining("ragged");
        assertThatThrownBy(() -> add(half, new Object()))
                .isInstanceOf(OpException.class)
                .hasMessageContaining("not a tensor");
        assertThatThrownBy(() -> add(half, null))
                .isInstanceOf(OpException.class)
                .hasMessageContaining("b is null");
    }

    @Test
    void typedAndByNameCallsGiveTheSameError() {
        Output a = g.input("a", F32, Shape.of("batch", "tokens", 384));
        Output b = Parameter.of(F32, Shape.of(768, 384));
        String expected = """
                MatMul "encoder/layer0/query": inner sizes differ (384 and 768)
                  a: f32[batch, tokens, 384]
                  b: f32[768, 384]
                  b is stored as [out, in]? Pass transposeB = true.""";
        try (var _ = g.scope("encoder");
                var _ = g.scope("layer0")) {
            assertThatThrownBy(() -> matMul(a, b, o -> o.name("query"))).hasMessage(expected);
            assertThatThrownBy(() -> Opset.call("MatMul", List.of(a, b), Map.of("name", "query")))
                    .hasMessage(expected);
        }
    }

    @Test
    void callsByNameTakeIrSpellingsAndSeveralForms() {
        Output x = Opset.call("Parameter", List.of(), Map.of("element_type", "f32", "shape", "?,3", "name", "p"))
                .getFirst();
        assertThat(x).hasToString("Parameter \"p\" f32[?, 3]");
        assertThat(Opset.call("Concat", List.of(x, x), Map.of("axis", "-1"))
                        .getFirst()
                        .shape()
                        .toIr())
                .isEqualTo("?,6");
        assertThat(Opset.call("Constant", List.of(List.of(1, 2)), Map.of())
                        .getFirst()
                        .type())
                .isEqualTo(I32);
        assertThat(Opset.call("Constant", List.of(List.of(1, 2), U8, "2,1"), Map.of())
                        .getFirst()
                        .tensorType())
                .hasToString("u8[2, 1]");
        assertThatThrownBy(() -> Opset.call("Matmul", List.of(x, x), Map.of()))
                .hasMessageContaining("Did you mean \"MatMul\"");
        assertThatThrownBy(() -> Opset.call("Softmax", List.of(x), Map.of("axis", 0.5)))
                .hasMessageContaining("axis must be a whole number");
    }
}
