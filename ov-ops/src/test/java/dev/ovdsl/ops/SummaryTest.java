package dev.ovdsl.ops;

import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.activation.ActivationOps.relu;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.matrix.MatrixOps.matMul;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Summary.Row;
import dev.ovdsl.ops.ir.Ir;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryTest {
    private static Model tiedLayers() {
        var g = new ModelBuilder("net");
        Output x = g.input("x", F32, Shape.of("batch", 40));
        Output tied = convert(Constant.of(NdArray.allocate(F16, 40, 40)), F32);
        for (int i = 0; i < 2; i++) {
            try (var _ = g.scope("layer" + i)) {
                x = matMul(x, tied);
                try (var _ = g.scope("act")) {
                    x = relu(x);
                }
            }
        }
        return g.output("y", x).build();
    }

    @Test
    void aSharedWeightCountsOnceWhereItIsFirstUsed() {
        assertThat(tiedLayers().summary().rows(1))
                .containsExactly(
                        new Row(List.of(), 5, 1600, 3200),
                        new Row(List.of("layer0"), 3, 1600, 3200),
                        new Row(List.of("layer1"), 2, 0, 0));
    }

    @Test
    void printsTables() {
        assertThat(tiedLayers().summary().toString()).contains("input   x     f32[batch, 40]", """
                Scope     Ops  Parameters  Bytes
                (all)       5       1,600  3,200
                  layer0    3       1,600  3,200
                    act     1           0      0
                """);
    }

    @Test
    void aFileHasTheSameSummary(@TempDir Path dir) {
        Model model = tiedLayers();
        Ir.write(model, dir.resolve("m.xml"));
        assertThat(Ir.read(dir.resolve("m.xml")).summary().rows(9))
                .isEqualTo(model.summary().rows(9));
    }

    @Test
    void readsScopesFromTheNamesOfTracedModels() {
        var g = new ModelBuilder("traced");
        Node nameless = relu(g.input("x", F32, Shape.of(2))).node().labelled("Relu_17");
        Node named = relu(nameless.output()).node().labelled("__module.model.layers.3.mlp/aten::relu/Relu");
        var outline = new Outline(g.output("y", named.output()).build());
        assertThat(outline.scopeOf(named)).containsExactly("model", "layers.3", "mlp");
        assertThat(outline.scopeOf(nameless)).isEqualTo(outline.scopeOf(named));
    }
}
