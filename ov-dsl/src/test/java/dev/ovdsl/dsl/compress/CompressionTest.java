package dev.ovdsl.dsl.compress;

import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.compress.WeightFormat.F16;
import static dev.ovdsl.ops.compress.WeightFormat.INT4;
import static dev.ovdsl.ops.compress.WeightFormat.INT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.flow.Flow;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.compress.Compression;
import dev.ovdsl.ops.compress.Report;
import dev.ovdsl.ops.compress.WeightFormat;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.opset.convolution.ConvolutionOps;
import dev.ovdsl.ops.opset.matrix.MatrixOps;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Tests the passes of `ov-ops` here, where models can be run.
class CompressionTest {
    private static final Core CORE = Core.create();
    private static final Map<WeightFormat, Double> ERROR = Map.of(F16, 1e-3, INT8, 0.02, INT4, 0.15);
    private static final Map<WeightFormat, Double> SIZE = Map.of(F16, 0.52, INT8, 0.32, INT4, 0.32);

    @TempDir
    Path dir;

    @AfterAll
    static void close() {
        CORE.close();
    }

    private static NdArray noise(long... shape) {
        var random = new Random(shape[0]);
        var values = new float[(int) Shape.ofSizes(shape).elements().value()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) random.nextGaussian() * 0.1f;
        }
        return NdArray.wrap(values, shape);
    }

    private static Tensor weight(String name, NdArray array) {
        return Weights.of(Map.of(name, array)).get(name);
    }

    private static Model model(UnaryOperator<Tensor> layers) {
        var g = new Graph("m");
        return g.output("y", layers.apply(g.input("x", F32, Shape.of(4, 128)))).build();
    }

    private static double error(Model exact, Model rounded) {
        double difference = 0;
        double length = 0;
        try (var first = CORE.compile(exact, "CPU");
                var second = CORE.compile(rounded, "CPU")) {
            var inputs = Map.of("x", noise(4, 128));
            float[] expected = first.run(inputs).get("y").toFloatArray();
            float[] actual = second.run(inputs).get("y").toFloatArray();
            assertThat(actual).hasSameSizeAs(expected);
            for (int i = 0; i < expected.length; i++) {
                difference += Math.pow(expected[i] - actual[i], 2);
                length += Math.pow(expected[i], 2);
            }
        }
        return Math.sqrt(difference / length);
    }

    /// Compresses the model as built and as read, and runs what the files then hold.
    private void shrinksAndStaysClose(UnaryOperator<Tensor> layers) throws IOException {
        Model built = model(layers);
        Ir.write(built, dir.resolve("wide.xml"));
        for (Model model : List.of(built, Ir.read(dir.resolve("wide.xml")))) {
            for (WeightFormat format : WeightFormat.values()) {
                Compression.Result result = Compression.apply(model, format);
                Ir.write(result.model(), dir.resolve("small.xml"));
                assertThat((double) Files.size(dir.resolve("small.bin")) / Files.size(dir.resolve("wide.bin")))
                        .as("%s", result.report())
                        .isLessThan(SIZE.get(format));
                assertThat(result.report().bytesAfter())
                        .isBetween(
                                Files.size(dir.resolve("small.bin")) - 300, Files.size(dir.resolve("small.bin")) + 100);
                assertThat(error(built, Ir.read(dir.resolve("small.xml"))))
                        .as("%s", format)
                        .isBetween(1e-6, ERROR.get(format));
            }
        }
    }

    @Test
    void matricesOnEitherSideAndEitherWayRound() throws IOException {
        shrinksAndStaysClose(x -> x.matmul(noise(128, 700)));
        shrinksAndStaysClose(x -> x.matmul(Tensor.constant(noise(700, 128)).T()));
        shrinksAndStaysClose(x -> Tensor.of(MatrixOps.matMul(noise(50, 128), x, options -> options.transposeB(true))));
        shrinksAndStaysClose(x -> x.matmul(noise(3, 128, 96)));
        shrinksAndStaysClose(x -> x.get(":, :101").matmul(noise(101, 33)));
    }

    @Test
    void joinedWeights() throws IOException {
        shrinksAndStaysClose(x -> x.matmul(Tensor.concat(
                List.of(noise(128, 40), Tensor.constant(noise(600, 128)).T()), 1)));
        shrinksAndStaysClose(x -> x.matmul(Tensor.concat(List.of(noise(100, 64), noise(28, 64)), 0)));
        shrinksAndStaysClose(x -> x.matmul(
                Tensor.concat(List.of(noise(90, 100), noise(90, 28)), 1).T()));
        shrinksAndStaysClose(x -> x.matmul(Tensor.constant(NdArray.join(List.of(noise(9, 128), noise(70, 128))))
                .T()));
    }

    @Test
    void aTiedTableIsStoredOnce() throws IOException {
        Tensor table = weight("table", noise(300, 128));
        UnaryOperator<Tensor> tied = x -> table.gather(x.argMax(1), 0).matmul(table.T());
        shrinksAndStaysClose(tied);
        assertThat(Compression.int4(model(tied)).report().compressed()).isEqualTo(Map.of("table", INT8));
    }

    @Test
    void convolutions() throws IOException {
        shrinksAndStaysClose(x -> Tensor.of(ConvolutionOps.convolution(x.reshape(1, 8, 8, 8), noise(32, 8, 3, 3))));
        shrinksAndStaysClose(
                x -> Tensor.of(ConvolutionOps.groupConvolution(x.reshape(1, 8, 8, 8), noise(2, 32, 4, 3, 3))));
    }

    @Test
    void weightsInBodies() throws IOException {
        shrinksAndStaysClose(x -> Flow.repeat(1, x, (_, h) -> h.matmul(noise(128, 128))));
        Tensor outside = Tensor.constant(noise(128, 128)).T();
        shrinksAndStaysClose(x -> Flow.ifElse(x.max().greater(0), () -> x.matmul(outside), x::neg));
    }

    @Test
    void aModelTooLargeForMemoryGoesThroughAFile() {
        Model model =
                model(x -> x.matmul(weight("w", noise(140_000, 128).cast(BF16)).T()));
        Model small = Compression.int8(model).model();
        assertThat(small.nodes())
                .anyMatch(node -> node.op() instanceof Constant(NdArray value)
                        && value.region().isPresent());
        assertThat(error(model, small)).isLessThan(0.02);
    }

    @Test
    void fourBitsHalveEightAndAskForTheFastKernel() {
        Model model = model(x -> x.matmul(weight("w", noise(128, 256))));
        Compression.Result result = Compression.apply(model, "int4");
        assertThat(result.report().compressed()).isEqualTo(Map.of("w", INT4));
        assertThat(result.report().bytesAfter()).isLessThan(128 * 256 * 6 / 10);
        assertThat(error(model, result.model())).isLessThan(0.095);
        try (var compiled = CORE.compile(result.model(), "CPU")) {
            assertThat(compiled.property("DYNAMIC_QUANTIZATION_GROUP_SIZE")).isEqualTo("64");
        }
        assertThat(Compression.int8(result.model()).model()).isSameAs(result.model());
    }

    @Test
    void weightsOfAnyMagnitudeKeepTheirPrecision() {
        for (float factor : new float[] {1e-20f, 1e-7f, 1e12f}) {
            float[] values = noise(128, 64).toFloatArray();
            for (int i = 0; i < values.length; i++) {
                values[i] *= i % 64 == 3 ? 0 : factor;
            }
            Model model = model(x -> x.matmul(NdArray.wrap(values, 128, 64)));
            for (WeightFormat format : WeightFormat.values()) {
                assertThat(error(model, Compression.apply(model, format).model()))
                        .isLessThan(ERROR.get(format));
            }
        }
    }

    private static Tensor with(String name, float value) {
        float[] values = noise(8, 4, 128).toFloatArray();
        values[7] = value;
        for (int i = 0; i < values.length; i++) {
            values[i] += 2;
        }
        return weight(name, NdArray.wrap(values, 8, 4, 128));
    }

    @Test
    void f16LeavesAloneWhatItWouldDamage() {
        Tensor precise = Tensor.of(with("precise", 1)
                .output()
                .node()
                .withMetadata(Metadata.NONE.with(RtInfo.attribute("precise")))
                .output());
        Tensor epsilon = weight("epsilon", NdArray.wrap(new float[1024], 8, 1, 128));
        epsilon.output().constant().bytes().set(java.lang.foreign.ValueLayout.JAVA_FLOAT, 0, 1e-9f);
        Report report = Compression.f16(model(x -> x.add(with("huge", 1e6f))
                        .add(with("whole", 2047))
                        .add(epsilon)
                        .add(with("mask", Float.NEGATIVE_INFINITY))
                        .add(precise)
                        .mul(weight("ln16", NdArray.scalar(F32, Math.log(16))))))
                .report();
        assertThat(report.compressed()).containsOnlyKeys("mask");
        assertThat(report.toString())
                .contains(
                        "beyond the range of f16): huge",
                        "1 or more): whole",
                        "too small for f16): epsilon",
                        "marked precise): precise",
                        "gain from it): ln16");
    }

    @Test
    void aScalarKeepsItsDigits() {
        Model model = model(x -> x.mul(Math.log(16)));
        assertThat(error(model, Compression.f16(model).model())).isZero();
    }

    @Test
    void integersLeaveAloneWhatTheyCannotHoldOrMustKeep() {
        Model model =
                model(x -> x.matmul(with("nan", Float.NaN).reshape(128, 32)).matmul(weight("head", noise(32, 32))));
        Compression.Result result = Compression.apply(model, INT8, "head"::equals);
        assertThat(result.model()).isSameAs(model);
        assertThat(result.report().leftAlone())
                .isEqualTo(Map.of("nan", "it has infinite values or NaN", "head", "kept on request"));
        assertThatThrownBy(() -> Compression.apply(model, "int3")).hasMessageContaining("[f16, int8, int4]");
    }
}
