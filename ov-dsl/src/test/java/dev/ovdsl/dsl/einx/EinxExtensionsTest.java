package dev.ovdsl.dsl.einx;

import static dev.ovdsl.dsl.einx.EinxNodesTest.steps;
import static dev.ovdsl.dsl.einx.EinxValuesTest.counting;
import static dev.ovdsl.ops.ElementType.F32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.Cpu;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tensor factories, adapters and backends. */
class EinxExtensionsTest {
    private final Tensor x = new Graph("extensions").input("x", F32, Shape.of("batch", 6));

    @Test
    void aFactoryIsCalledOnceWithItsSolvedShape() {
        var shapes = new ArrayList<Shape>();
        TensorFactory weight = shape -> {
            shapes.add(shape);
            return Tensor.randomNormal(1, shape.toLongArray());
        };
        Tensor y = Einx.dot("b (g [i]), g o [i] -> b (g o)", x, weight, Map.of("g", 2, "o", 5));
        assertThat(shapes).containsExactly(Shape.of(2, 5, 3));
        assertThat(y.shape()).isEqualTo(Shape.of("batch", 10));
        assertThat(Einx.add("b c, c", x, TensorFactory.of(_ -> new int[6])).type())
                .isEqualTo(F32);
    }

    @Test
    void whatAFactoryReturnsIsChecked() {
        assertThatThrownBy(() -> Einx.add("b c, c", x, TensorFactory.of(_ -> new float[1])))
                .isInstanceOf(CallbackException.class)
                .hasMessageContaining("the factory for operand 2 returned the shape [1] instead of [6]");
        assertThatThrownBy(() -> Einx.add("b c, c", x, TensorFactory.of(_ -> null)))
                .isInstanceOf(CallbackException.class);
        assertThatThrownBy(() -> Einx.add("b c, c", x, TensorFactory.of(_ -> new Object())))
                .isInstanceOf(CallbackException.class);
    }

    @ParameterizedTest
    @EnumSource
    void adaptsAnElementwiseFunction(Cpu.Form form) {
        var digits = Adapters.elementwise("digits", (tens, ones) -> tens.mul(10).add(ones));
        assertThat(Cpu.run(form, (a, b) -> digits.apply("a, b -> (b a)", a, b), counting(2), counting(3))
                        .toLongArray())
                .containsExactly(0, 10, 1, 11, 2, 12);
    }

    @ParameterizedTest
    @EnumSource
    void adaptsAReductionWithOptions(Cpu.Form form) {
        var moment = Adapters.reducing(
                "moment",
                Set.of("power"),
                (t, axes, options) -> t.pow(options.getOrDefault("power", 1)).sum(axes));
        assertThat(Cpu.run(form, t -> moment.apply("([a] b)", t, Map.of("b", 2, "power", 2)), counting(6))
                        .toLongArray())
                .containsExactly(20, 35);
        assertThat(Cpu.run(form, t -> moment.apply("a b -> a", t), counting(2, 3))
                        .toLongArray())
                .containsExactly(3, 12);
        assertThatThrownBy(() -> moment.apply("a [power]", x)).isInstanceOf(SemanticException.class);
    }

    @Test
    void whatAnAdaptedFunctionReturnsIsChecked() {
        var keeping = Adapters.reducing("keeping", (t, axes) -> t.keepDims().sum(axes));
        assertThatThrownBy(() -> keeping.apply("b [c]", x))
                .isInstanceOf(CallbackException.class)
                .hasMessageStartingWith("keeping: the function returned the shape [batch, 1] instead of [batch]");
        var first = Adapters.elementwise("first", Set.of(), (all, _) -> all.getFirst());
        assertThatThrownBy(() -> first.apply("c, b c", new float[6], counting(2, 6)))
                .hasMessageContaining("[1, 6] instead of [2, 6]");
    }

    @Test
    void aCallCanAskForABackend() {
        assertThat(Backends.names()).containsExactly("default", "numpylike", "einsum");
        assertThat(steps(Einx.dot("b i, o i -> b o", x, counting(2, 6), Map.of("backend", "einsum"))))
                .containsExactly("Einsum");
        assertThat(steps(Einx.sum("b [i]", x, Map.of("backend", Backends.EINSUM))))
                .containsExactly("Einsum");
        assertThatThrownBy(() -> Einx.max("b [i]", x, Map.of("backend", "einsum")))
                .isInstanceOf(BackendException.class)
                .hasMessageContaining("has only dot, id, multiply, sum");
        assertThatThrownBy(() -> Einx.max("b [i]", x, Map.of("backend", "numpy")))
                .hasMessageContaining("Did you mean \"numpylike\"");
    }

    @Test
    void theHighestPriorityThatHasTheOperationWins() {
        try (var _ = Backends.register(new Backend("mine", 1, Set.of("sum"), Backends.EINSUM::lower))) {
            assertThat(steps(Einx.sum("b [i]", x))).containsExactly("Einsum");
            assertThat(steps(Einx.prod("b [i]", x))).containsExactly("ReduceProd");
            assertThatThrownBy(() -> Backends.register(Backends.combining("mine", 2, Backends.EINSUM)))
                    .isInstanceOf(BackendException.class);
        }
        assertThat(steps(Einx.sum("b [i]", x))).containsExactly("ReduceSum");
    }

    @Test
    void whatABackendReturnsIsChecked() {
        var lazy = new Backend(
                "lazy", 0, Set.of("sum"), call -> List.of(call.input().tensor()));
        assertThatThrownBy(() -> Einx.sum("b [i]", x, Map.of("backend", lazy))).isInstanceOf(CallbackException.class);
    }
}
