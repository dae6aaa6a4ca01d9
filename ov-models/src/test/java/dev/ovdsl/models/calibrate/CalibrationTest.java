package dev.ovdsl.models.calibrate;

import static dev.ovdsl.ops.ElementType.F32;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.layers.Dense;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.compress.Compression;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.opset.convolution.ConvolutionOps;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.Core;
import dev.ovdsl.runtime.NodeProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalibrationTest {
    private static final Core CORE = Core.create();
    private static final Weights WEIGHTS = Weights.random(1);

    @TempDir
    Path dir;

    @AfterAll
    static void close() {
        CORE.close();
    }

    private static Model model(UnaryOperator<Tensor> layers) {
        var g = new Graph("m");
        return g.output("y", layers.apply(g.input("x", F32, Shape.of("batch", 8, 64))))
                .build();
    }

    private static Model perceptron() {
        return model(x -> Dense.linear(Dense.linear(x, WEIGHTS.at("a"), 96).gelu(), WEIGHTS.at("b"), 32)
                .matmul(WEIGHTS.get("c", 32, 16)));
    }

    /// Channel 5 lies at `offset`, and all spread alike.
    private static List<Map<String, NdArray>> samples(long seed, int count, double offset) {
        var random = new Random(seed);
        return Stream.generate(() -> IntStream.range(0, 2 * 8 * 64)
                        .mapToDouble(i -> random.nextGaussian() + (i % 64 == 5 ? offset : 0)))
                .limit(count)
                .map(values -> Map.of("x", NdArray.of(F32, values.toArray(), 2, 8, 64)))
                .toList();
    }

    private static double error(Model exact, Model rounded, Map<String, NdArray> input) {
        try (var first = CORE.compile(exact, "CPU");
                var second = CORE.compile(rounded, "CPU")) {
            float[] expected = first.run(input).get("y").toFloatArray();
            float[] actual = second.run(input).get("y").toFloatArray();
            return Math.sqrt(IntStream.range(0, expected.length)
                            .mapToDouble(i -> Math.pow(expected[i] - actual[i], 2))
                            .sum()
                    / IntStream.range(0, expected.length)
                            .mapToDouble(i -> Math.pow(expected[i], 2))
                            .sum());
        }
    }

    static List<String> kernels(Core core, Model model, Map<String, NdArray> input, String type) {
        try (var compiled = core.compile(model, "CPU", CompileOptions.DEFAULT.profiling())) {
            return compiled.profile(input).stream()
                    .filter(node -> node.type().startsWith(type))
                    .map(NodeProfile::kernel)
                    .toList();
        }
    }

    @Test
    void denseLayersComputeInIntegersAndReportTheirError() {
        Model model = perceptron();
        List<Map<String, NdArray>> samples = samples(1, 9, 0);
        Calibration.Result result = Calibration.int8(CORE, model, samples);
        Ir.write(result.model(), dir.resolve("int8.xml"));
        Model read = Ir.read(dir.resolve("int8.xml"));
        assertThat(kernels(CORE, read, samples.getFirst(), "FullyConnected"))
                .hasSize(3)
                .allMatch(kernel -> kernel.matches(".*_[iuIU]8"));
        assertThat(result.report().errors().get("y").relativeError())
                .isCloseTo(error(model, read, samples.get(4)), within(1e-4));
        assertThat(error(model, read, samples(2, 1, 0).getFirst())).isBetween(1e-4, 0.04);
        assertThat(result.report().toString()).contains("3 of 3 layers", "y: mean cosine 0.99", "1 samples set aside");
    }

    @Test
    void anOutlierChannelCostsTheOthersNothing() {
        Model model = model(x -> Dense.linear(x, WEIGHTS.at("a"), 96)
                .sub(Dense.linear(x, WEIGHTS.at("a"), 96).keepDims().mean(1)));
        Calibration.Result result = Calibration.int8(CORE, model, samples(1, 20, 500));
        assertThat(result.report().leftOut()).isEmpty();
        assertThat(error(model, result.model(), samples(2, 1, 500).getFirst())).isLessThan(0.02);
    }

    @Test
    void convolutionsComputeInIntegers() {
        Model model = model(x -> {
            Tensor first = Tensor.of(ConvolutionOps.convolution(x.reshape(-1, 8, 8, 8), WEIGHTS.get("f", 16, 8, 3, 3)));
            return Tensor.of(ConvolutionOps.convolution(first.relu(), WEIGHTS.get("g", 16, 16, 3, 3)));
        });
        Model result = Calibration.int8(CORE, model, samples(1, 10, 0)).model();
        Map<String, NdArray> input = samples(2, 1, 0).getFirst();
        assertThat(kernels(CORE, result, input, "Convolution"))
                .hasSize(2)
                .allMatch(kernel -> kernel.matches(".*_[iuIU]8"));
        assertThat(error(model, result, input)).isBetween(1e-4, 0.04);
    }

    @Test
    void layersAreLeftOutUntilTheErrorIsAccepted() {
        Calibration.Report all =
                Calibration.int8(CORE, perceptron(), samples(1, 10, 0)).report();
        double stricter = all.errors().get("y").relativeError() * 0.9;
        Calibration.Report some = Calibration.int8(CORE, perceptron(), samples(1, 10, 0), stricter)
                .report();
        assertThat(some.leftOut()).isNotEmpty();
        assertThat(some.errors().get("y").relativeError()).isLessThan(stricter);
    }

    @Test
    void namesWhatCannotBeCalibrated() {
        assertThatThrownBy(() -> Calibration.int8(CORE, perceptron(), List.of()))
                .hasMessageContaining("at least one sample");
        assertThatThrownBy(() ->
                        Calibration.int8(CORE, Compression.int8(perceptron()).model(), samples(1, 1, 0)))
                .hasMessageContaining("compressed already");
        assertThatThrownBy(() -> Calibration.fromTexts(CORE, perceptron(), null, List.of("text")))
                .hasMessageContaining("no input_ids");
    }

    @Test
    void readsTextsAsEditorsSaveThem() throws IOException {
        Path file = dir.resolve("texts.txt");
        assertThat(TextSamples.read(Files.writeString(file, "\uFEFFcafé\r\n\r\n  \r\ntwo")))
                .containsExactly("café", "two");
        assertThatThrownBy(() -> TextSamples.read(Files.writeString(file, "\uFEFF\n")))
                .hasMessageContaining("has no texts");
        assertThatThrownBy(() -> TextSamples.read(Files.writeString(file, "wide", UTF_16)))
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> TextSamples.read(dir.resolve("none"))).hasMessageContaining("no such file");
    }
}
