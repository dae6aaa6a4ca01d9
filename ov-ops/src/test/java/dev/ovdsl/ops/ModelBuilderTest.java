package dev.ovdsl.ops;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.activation.ActivationOps.relu;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.define.Sources;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ModelBuilderTest {
    private final ModelBuilder g = new ModelBuilder("g");
    private final Output x = g.input("x", F32, Shape.of(2));

    @Test
    void automaticNamesCountByScopeAndOpAndAvoidGivenOnes() {
        Output h = relu(relu(x, o -> o.name("Relu")));
        try (var _ = g.scope("a")) {
            h = add(relu(relu(h)), x);
        }
        Model model = g.output("y", h).build();
        assertThat(model.nodes().stream().map(model::nameOf))
                .containsExactly("x", "Relu", "Relu_1", "a/Relu", "a/Relu_1", "a/Add");
    }

    @Test
    void aRepeatedNameIsAnErrorAtTheSecondUse() {
        assertThatThrownBy(() -> g.input("x", F32, Shape.SCALAR))
                .hasMessageContaining("already has an input or a node called \"x\"");
        relu(x, o -> o.name("h"));
        assertThatThrownBy(() -> relu(x, o -> o.name("h"))).isInstanceOf(OvException.class);
        g.output("y", x);
        assertThatThrownBy(() -> g.output("y", x)).hasMessageContaining("already has an output");
        assertThatThrownBy(() -> g.output("x", relu(x)).build()).hasMessageContaining("both called \"x\"");
    }

    @Test
    void valuesOfTwoGraphsDoNotMix() {
        Output other = new ModelBuilder("other").input("x", F32, Shape.of(2));
        assertThatThrownBy(() -> add(x, other)).hasMessageContaining("two graphs, \"g\" and \"other\"");
        assertThatThrownBy(() -> g.output("y", other)).hasMessageContaining("another graph");
    }

    @Test
    void bareParametersFitAnyGraphAndFollowItsInputs() {
        Output first = Sources.parameter("p", F32, Shape.of(2));
        Output second = Parameter.of(F32, Shape.of(2));
        Model model = g.output("y", add(add(second, first), x)).build();
        assertThat(model.inputs()).extracting(Model.Port::name).containsExactly("x", "p", "input_2");
        assertThat(new ModelBuilder("other").output("y", first).build().inputs())
                .hasSize(1);
    }

    @Test
    void aScopeIsConfinedToItsThreadAndItsGraph() {
        try (var _ = g.scope("mine")) {
            assertThat(CompletableFuture.supplyAsync(() -> relu(x))
                            .join()
                            .node()
                            .scope()
                            .path())
                    .isEmpty();
            assertThat(relu(new ModelBuilder("other").input("x", F32, Shape.SCALAR))
                            .node()
                            .scope()
                            .path())
                    .isEmpty();
            assertThat(relu(x).node().scope().path()).isEqualTo("mine");
        }
    }

    @Test
    void aValueCannotEscapeItsBody() {
        Output inner;
        try (var _ = Scope.openBody()) {
            inner = relu(x);
        }
        assertThatThrownBy(() -> relu(inner)).hasMessageContaining("inside a branch or a loop");
        assertThatThrownBy(() -> g.output("y", inner)).hasMessageContaining("inside a branch or a loop");
    }

    @Test
    void diamondsCostNoMoreThanChains() {
        Output h = x;
        for (int i = 0; i < 100_000; i++) {
            h = add(h, h);
        }
        assertThat(Set.of(h.node().op())).hasSize(1);
        assertThat(g.output("y", h).build().nodes()).hasSize(100_001);
    }
}
