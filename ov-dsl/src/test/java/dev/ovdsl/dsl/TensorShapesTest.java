package dev.ovdsl.dsl;

import static dev.ovdsl.dsl.Cpu.run;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Cpu.Form;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TensorShapesTest {
    private static final NdArray X = NdArray.of(new int[] {0, 1, 2, 3, 4, 5}, 2, 3);

    private final Graph g = new Graph("g");
    private final Tensor x = g.input("x", F32, Shape.of("batch", "tokens", 384));

    @Test
    void namesSurviveRearranging() {
        assertThat(x.reshape("batch", "tokens", 12, -1).swapAxes(1, 2).shape())
                .isEqualTo(Shape.of("batch", 12, "tokens", 32));
        assertThat(x.flatten(0, 1).shape()).hasToString("[batch*tokens, 384]");
        assertThat(x.flatten(0, 1).reshape("batch", "tokens", 384).shape()).isEqualTo(x.shape());
        assertThat(x.reshape(x.size(1), x.size("batch"), -1).shape()).isEqualTo(Shape.of("tokens", "batch", 384));
        assertThat(x.get("::-1, None, :, 5:9").shape()).isEqualTo(Shape.of("batch", 1, "tokens", 4));
        assertThat(Tensor.zeros(I32, x.size("tokens"), 2).shape()).isEqualTo(Shape.of("tokens", 2));
        assertThat(x.T().shape()).isEqualTo(Shape.of(384, "tokens", "batch"));
        assertThatThrownBy(() -> x.size("token")).hasMessageContaining("[batch, tokens]");
    }

    @Test
    void sizesThatStayInPlaceNeedNoShapeOf() {
        Model model =
                g.output("y", x.reshape("batch", x.size("tokens"), 12, 32)).build();
        assertThat(model.nodes())
                .extracting(node -> node.type().name())
                .containsExactly("Parameter", "Constant", "Reshape");
    }

    @Test
    void expectShapeAddsWhatInferenceCannotSee() {
        assertThat(x.get(":, 1:").expectShape("?", "rest", "?").shape()).isEqualTo(Shape.of("batch", "rest", 384));
        assertThatThrownBy(() -> x.expectShape("?", "?", 385)).isInstanceOf(OvException.class);
    }

    @Test
    void printsItsNameTypeAndShape() {
        try (var _ = g.scope("encoder")) {
            assertThat(x.sum(1).named("q")).hasToString("encoder/q: f32[batch, 384]");
        }
    }

    @ParameterizedTest
    @EnumSource
    void rearranges(Form form) {
        assertThat(run(form, t -> t.T().flatten(), X).toIntArray()).containsExactly(0, 3, 1, 4, 2, 5);
        assertThat(run(form, t -> Tensor.stack(t.split(3, 1), 0).copy(), X))
                .isEqualTo(NdArray.of(new int[] {0, 3, 1, 4, 2, 5}, 3, 2, 1));
        assertThat(run(form, t -> t.split(List.of(1, -1), 1).get(1).tile(2), X).toIntArray())
                .containsExactly(1, 2, 1, 2, 4, 5, 4, 5);
        assertThat(run(form, t -> t.pad(List.of(0, 1), List.of(-1, 0), 9), X).toIntArray())
                .containsExactly(9, 0, 1, 2);
        assertThat(run(form, t -> t.get("0").oneHot(2), X).toFloatArray()).containsExactly(1, 0, 0, 1, 0, 0);
        assertThat(run(form, t -> t.get(Index.at(-1), Index.from(t.get("0, 1"))), X)
                        .toIntArray())
                .containsExactly(4, 5);
        assertThat(run(form, t -> t.set(List.of(Index.all(), Index.at(t.get("0, 2"))), List.of(7, 8)), X)
                        .toIntArray())
                .containsExactly(0, 1, 7, 3, 4, 8);
        assertThat(run(form, t -> Tensor.full(2.5, F32, t.size(1)).add(Tensor.range(t.size(1))), X)
                        .toFloatArray())
                .containsExactly(2.5f, 3.5f, 4.5f);
    }

    @Test
    void seededValuesRepeat() {
        NdArray drawn = Tensor.randomNormal(7, 10_000).output().constant();
        assertThat(drawn).isEqualTo(Tensor.randomNormal(7, 10_000).output().constant());
        assertThat(Arrays.stream(drawn.toDoubleArray())
                        .map(value -> value * value)
                        .average()
                        .orElseThrow())
                .isCloseTo(1, within(0.05));
        assertThat(drawn).isNotEqualTo(Tensor.randomNormal(8, 10_000).output().constant());
    }
}
