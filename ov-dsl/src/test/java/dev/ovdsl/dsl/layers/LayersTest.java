package dev.ovdsl.dsl.layers;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each layer gives what PyTorch's gave; src/test/python/make_layer_cases.py stored that. */
class LayersTest {
    private static final Weights CASES = Weights.open(Path.of("src/test/resources/layers.safetensors"));
    private static final Core CORE = Core.create();
    private static final Kernel HALVING = Kernel.of(3).stride(2).padding(1);
    private static final int[] LENGTHS = {3, 5};

    @AfterAll
    static void close() {
        CORE.close();
    }

    @TestFactory
    Stream<DynamicTest> convolutions() {
        return Stream.of(
                gives("conv1d.y", Conv.of(3, Kernel.of(3).dilation(2)).noBias()::apply),
                gives("conv2d.y", Conv.of(3, Kernel.of(3, 2).stride(2, 1).padding(1, 0))::apply),
                gives("conv3d.y", Conv.of(2, Kernel.of(2))::apply),
                gives("grouped.y", Conv.of(6, Kernel.of(3).padding(1)).groups(2)::apply),
                gives("depthwise.y", Conv.depthwise(3, Kernel.of(3).stride(2))::apply),
                gives("transposed.y", (x, w) -> Conv.of(3, HALVING).transposed(x, w, 1, 0)),
                gives(
                        "transposedGroups.y",
                        Conv.of(6, Kernel.of(3).stride(2).dilation(2)).groups(2)::transposed));
    }

    @TestFactory
    Stream<DynamicTest> poolsAndNorms() {
        return Stream.of(
                gives("maxPool.y", (x, _) -> Pools.maxPool(x, HALVING)),
                gives("avgPool.y", (x, _) -> Pools.avgPool(x, HALVING)),
                gives("adaptiveAvgPool.y", (x, _) -> Pools.adaptiveAvgPool(x, 4, 2)),
                gives("globalAvgPool.y", (x, _) -> Pools.globalAvgPool(x)),
                gives("batchNorm.y", (x, w) -> Norms.batchNorm(x, w, 0.01)),
                gives("groupNorm.y", (x, w) -> Norms.groupNorm(x, w, 2, 0.01)),
                gives("layerNorm.y", (x, w) -> Norms.layerNorm(x, w, 0.01)),
                gives("rmsNorm.y", (x, w) -> Norms.rmsNorm(x, w, 0.01)));
    }

    @TestFactory
    Stream<DynamicTest> recurrentLayers() {
        Recurrent deep = Recurrent.of(4).layers(2).bothWays().lengths(Tensor.constant(LENGTHS));
        return Stream.of(
                gives("lstm.y", (x, w) -> Recurrent.of(4).noBias().lstm(x, w).sequence()),
                gives(
                        "deepLstm.y",
                        (x, w) -> deep.lstm(x, w, w.get("h0"), w.get("c0")).sequence()),
                gives("deepLstm.last", (x, w) -> {
                    Recurrent.Lstm result = deep.lstm(x, w, w.get("h0"), w.get("c0"));
                    return Tensor.concat(List.of(result.hidden(), result.cell()), 0);
                }),
                gives("gru.y", (x, w) -> Recurrent.of(4).gru(x, w).sequence()),
                gives("deepGru.y", (x, w) -> deep.gru(x, w, w.get("h0")).sequence()),
                gives("deepGru.last", (x, w) -> deep.gru(x, w, w.get("h0")).hidden()));
    }

    @TestFactory
    Stream<DynamicTest> groupedQueryAttention() {
        return Stream.of(
                gives("attention.y", (q, w) -> Attention.attend(q, w.get("k"), w.get("v"))),
                gives(
                        "attention.masked",
                        (q, w) -> Attention.attend(
                                q, w.get("k"), w.get("v"), Mask.causal(3, 5).and(Mask.padding(w.get("real"))), 0.3)));
    }

    @Test
    void lengthsCountWhenTheyAndAllSizesComeAtRunTime() {
        Weights w = CASES.at("deepLstm");
        var g = new Graph("open");
        Tensor y = Recurrent.of(4)
                .layers(2)
                .bothWays()
                .lengths(g.input("lengths", I32, Shape.of("batch")))
                .lstm(g.input("x", F32, Shape.of("batch", "steps", 3)), w, w.get("h0"), w.get("c0"))
                .sequence();
        assertThat(CORE.evaluate(y, Map.of("x", w.array("x"), "lengths", NdArray.of(LENGTHS)))
                        .toFloatArray())
                .containsExactly(w.array("y").toFloatArray(), within(1e-5f));
    }

    @Test
    void aFullyMaskedRowGivesZeros() {
        var g = new Graph("masked");
        Tensor x = Tensor.constant(new float[][][][] {{{{1, 2}, {3, 4}}}});
        Tensor attended = Attention.attend(x, x, x, Mask.of(g.input("mask", BOOLEAN, Shape.of(2, 2))));
        NdArray mask = NdArray.of(new boolean[] {false, false, false, true}, 2, 2);
        assertThat(CORE.evaluate(attended, Map.of("mask", mask)).toFloatArray()).containsExactly(0, 0, 3, 4);
    }

    @Test
    void rotaryPositionsTurnEachPairByItsOwnAngle() {
        Tensor x = Tensor.constant(new float[][][][] {{{{1, 0, 0, 1}}}});
        Tensor turned = Rotary.of(4, 100).at(Tensor.constant(new int[][] {{3}})).turn(x);
        assertThat(CORE.evaluate(turned, Map.of()).toDoubleArray())
                .containsExactly(new double[] {Math.cos(3), -Math.sin(0.3), Math.sin(3), Math.cos(0.3)}, within(1e-6));
    }

    @Test
    void mistakesAreNamed() {
        Tensor image = Tensor.zeros(F32, 1, 3, 5, 5);
        Weights any = Weights.random(0);
        Map.<String, Runnable>of(
                        "conv2d.weight", () -> Conv.of(3, HALVING).apply(image, CASES.at("conv2e")),
                        "has the shape [3, 2, 3, 2], not [3, 3, 3, 3]",
                                () -> Conv.of(3, HALVING).apply(image, CASES.at("conv2d")),
                        "3 input channels do not make 2",
                                () -> Conv.of(4, HALVING).groups(2).apply(image, any),
                        "each of the 2 spatial axes", () -> Pools.maxPool(image, Kernel.of(2, 2, 2)),
                        "3 query heads cannot share 2",
                                () -> Attention.attend(image, image.get(":, :2"), image.get(":, :2")),
                        "booleans or integers", () -> Mask.of(image),
                        "even number of features", () -> Rotary.of(5, 100),
                        "[batch, steps, features]", () -> Recurrent.of(2).gru(image, any))
                .forEach((words, mistake) -> assertThatThrownBy(mistake::run)
                        .isInstanceOf(OvException.class)
                        .hasMessageContaining(words));
    }

    private static DynamicTest gives(String result, BiFunction<Tensor, Weights, Tensor> layer) {
        return dynamicTest(result, () -> {
            Weights weights = CASES.at(result.substring(0, result.indexOf('.')));
            NdArray x = weights.array("x");
            // The CPU has other code for open sizes than for fixed ones.
            for (Shape shape : List.of(x.shape(), x.shape().with(0, Dim.named("batch")))) {
                var g = new Graph("layer");
                g.output("y", layer.apply(g.input("x", F32, shape), weights));
                try (var compiled = CORE.compile(g.build(), "CPU")) {
                    NdArray found = compiled.run(Map.of("x", x)).get("y");
                    assertThat(found.shape()).isEqualTo(CASES.array(result).shape());
                    assertThat(found.toFloatArray())
                            .containsExactly(CASES.array(result).toFloatArray(), within(1e-5f));
                }
            }
        });
    }
}
