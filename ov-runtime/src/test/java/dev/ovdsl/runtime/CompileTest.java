package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.*;
import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.runtime.Models.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.opset.control.PortMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompileTest {
    @AutoClose
    static Core core = Core.create();

    @Test
    void devicesDescribeThemselves() {
        assertThat(core.devices()).contains("CPU");
        assertThat(core.properties("CPU")).containsEntry("FULL_DEVICE_NAME", core.property("CPU", "FULL_DEVICE_NAME"));
        assertThatThrownBy(() -> core.property("CPU", "COLOUR")).hasMessageContaining("COLOUR");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CPU", "AUTO:CPU", "AUTO", "HETERO:CPU", "BATCH:CPU"})
    void arithmeticIsAccurateByDefault(String device) {
        NdArray weights = random(1, 64, 64);
        NdArray x = random(2, 8, 64);
        try (var compiled = core.compile(dense(weights), device)) {
            NdArray y = compiled.runAsync(Map.of("x", x)).join().get("y");
            assertThat(compiled.run(Map.of("x", x)).get("y")).isEqualTo(y);
            for (int column = 0; column < 64; column++) {
                double exact = 0;
                for (int i = 0; i < 64; i++) {
                    exact += x.getDouble(i) * weights.getDouble(i * 64L + column);
                }
                assertThat(y.getDouble(column)).isCloseTo(exact, within(1e-4));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"TPU", "cpu", "HETERO:TPU,CPU", "GPU.9", ""})
    void aMissingDeviceListsThosePresent(String device) {
        assertThatThrownBy(() -> core.compile(increment(F32, 1), device))
                .isInstanceOf(DeviceException.class)
                .hasMessageMatching(".*this machine has .*CPU.*");
    }

    @Test
    void optionsReachTheDevice() {
        try (var compiled = core.compile(
                increment(F32, 1), "CPU", o -> o.precision(Precision.FAST).threads(1))) {
            assertThat(compiled.property("EXECUTION_MODE_HINT")).isEqualTo("PERFORMANCE");
            assertThat(compiled.property("INFERENCE_NUM_THREADS")).isEqualTo("1");
        }
        assertThatThrownBy(() -> core.compile(increment(F32, 1), "CPU", o -> o.property("SPEED", "MORE")))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("SPEED");
    }

    @Test
    void aModelsOwnOptionsSurviveAccuracyModeButOnlyHarmlessOnes(@TempDir Path dir) {
        String key = "DYNAMIC_QUANTIZATION_GROUP_SIZE";
        Model model = increment(F32, 1)
                .withInfo(RtInfo.group(
                        "runtime_options",
                        List.of(
                                RtInfo.entry(key, "64"),
                                RtInfo.entry("ACTIVATIONS_SCALE_FACTOR", "8.0"),
                                RtInfo.entry("CACHE_DIR", dir.toString()))));
        try (var own = core.compile(model, "CPU");
                var delegated = core.compile(model, "AUTO");
                var split = core.compile(model, "HETERO:CPU");
                var overridden = core.compile(model, "CPU", o -> o.property(key, "0"))) {
            assertThat(own.property(key)).isEqualTo("64");
            assertThat(overridden.property(key)).isEqualTo("0");
            assertThat(delegated.run(x(1))).isEqualTo(split.run(x(1)));
        }
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void f64IsRefusedUnlessF32ArithmeticIsAskedFor() {
        var g = new ModelBuilder("wide");
        Output sum = Opset.call("Add", List.of(g.input("x", F64, Shape.of(1)), 1), Map.of("name", "plus"))
                .getFirst();
        Model model = g.output("y", sum).build();
        assertThatThrownBy(() -> core.compile(model, "CPU")).hasMessageContainingAll("Add \"plus\"", "f64AsF32");
        assertThatThrownBy(() -> core.compile(identity(F64, 1), "CPU")).hasMessageContaining("output \"y\"");
        try (var compiled = core.compile(model, "CPU", CompileOptions::f64AsF32)) {
            assertThat(compiled.run(Map.of("x", NdArray.of(new double[] {2.5}, 1)))
                            .get("y"))
                    .isEqualTo(NdArray.of(new double[] {3.5}, 1));
        }
    }

    @Test
    void bodiesAreCheckedToo() {
        var branch = new ModelBuilder("branch");
        Output wide = convert(branch.input("x", F32, Shape.of(1)), "f64");
        Model body = branch.output("y", convert(op("Add", wide, 1), "f32")).build();
        var ports = new PortMap(List.of(new PortMap.Whole(1, 0)), List.of(new PortMap.Last(0)));
        var g = new ModelBuilder("outer");
        Output chosen = Opset.call(
                        "If",
                        List.of(g.input("flag", BOOLEAN, Shape.SCALAR), g.input("x", F32, Shape.of(1))),
                        Map.of("then_body", body, "then_port_map", ports, "else_body", body, "else_port_map", ports))
                .getFirst();
        assertThatThrownBy(() -> core.evaluate(chosen, Map.of())).hasMessageContainingAll("Add", "f64AsF32");
    }

    @Test
    void f64ThatIsOnlyNarrowedIsAccepted() {
        Output x = new ModelBuilder("narrow").input("x", F64, Shape.of(1));
        Output narrowed = convert(x, "f32");
        assertThat(core.evaluate(narrowed, Map.of("x", NdArray.of(new double[] {0.1}, 1))))
                .isEqualTo(vector(0.1f));
    }

    @Test
    void stringsPassThroughUnderOtherNames() {
        var g = new ModelBuilder("copy");
        Output x = g.input("x", STRING, Shape.of("n"));
        g.output("y", x).output("z", x).output("copy", op("Identity", x));
        NdArray text = NdArray.of(new String[] {"too long to be stored inside a C++ string object", ""});
        try (var compiled = core.compile(g.build(), "CPU")) {
            for (int call = 0; call < 3; call++) {
                assertThat(compiled.run(Map.of("x", text))).isEqualTo(Map.of("y", text, "z", text, "copy", text));
            }
        }
    }

    @Test
    void unboundedInputsAreNamedForAnNpu() {
        assertThatThrownBy(() -> core.compile(sum(Shape.of("1..8"), Shape.of("n")), "NPU"))
                .hasMessageContaining("[b: f32[n]]");
    }

    @Test
    void theCacheServesTheSameModelButNotOtherWeights(@TempDir Path dir) {
        var options = CompileOptions.DEFAULT.cache(dir);
        var inputs = Map.of("x", random(0, 1, 32));
        try (var first = core.compile(dense(random(1, 32, 32)), "CPU", options);
                var again = core.compile(dense(random(1, 32, 32)), "CPU", options);
                var other = core.compile(dense(random(2, 32, 32)), "CPU", options)) {
            assertThat(List.of(first, again, other))
                    .extracting(compiled -> compiled.property("LOADED_FROM_CACHE"))
                    .containsExactly("NO", "YES", "NO");
            assertThat(again.run(inputs)).isEqualTo(first.run(inputs)).isNotEqualTo(other.run(inputs));
        }
    }

    @Test
    void profilesUseTheModelsNames() {
        Model model = dense(random(1, 32, 32));
        var inputs = Map.of("x", random(2, 4, 32));
        try (var profiled = core.compile(model, "CPU", CompileOptions::profiling);
                var plain = core.compile(model, "CPU")) {
            assertThat(profiled.profile(Map.of("x", random(2, 4000, 32))))
                    .extracting(NodeProfile::name)
                    .contains("dense");
            assertThatThrownBy(() -> plain.profile(inputs)).hasMessageContaining("profiling()");
        }
    }

    @Test
    void aFileMayBeOverwrittenWhileItIsLoaded(@TempDir Path dir) throws IOException {
        var g = new ModelBuilder("offset");
        NdArray offsets = random(1, 100, 100);
        g.output("y", op("Add", g.input("x", F32, Shape.of(1)), offsets));
        Path xml = dir.resolve("my model.xml");
        Ir.write(g.build(), xml);
        try (var compiled = core.compile(xml, "CPU")) {
            Files.write(dir.resolve("my model.bin"), new byte[0]);
            assertThat(compiled.run(x(0)).get("y")).isEqualTo(offsets);
        }
    }

    @Test
    void anOnnxFileCompilesDirectly(@TempDir Path dir) throws IOException {
        try (var compiled =
                core.compile(Files.write(dir.resolve("my relu.onnx"), TinyOnnx.relu(TinyOnnx.FLOAT)), "CPU")) {
            assertThat(compiled.inputs()).containsExactly(new PortInfo("x", F32, Shape.of(2)));
            assertThat(compiled.run(x(-1, 2)).get("y")).isEqualTo(vector(0, 2));
        }
        Path wide = Files.write(dir.resolve("wide.onnx"), TinyOnnx.relu(TinyOnnx.DOUBLE));
        assertThatThrownBy(() -> core.compile(wide, "CPU")).hasMessageContainingAll("port \"x\"", "f64AsF32");
    }

    @Test
    void anOnnxFileReadsWeightsFromItsOwnFolderAlone(@TempDir Path dir) throws IOException {
        Path folder = Files.createDirectory(dir.resolve("model"));
        Path model = folder.resolve("m.onnx");
        Files.write(folder.resolve("own"), new byte[8]);
        Files.createSymbolicLink(folder.resolve("link"), Files.write(dir.resolve("other"), new byte[8]));
        try (var compiled = core.compile(Files.write(model, TinyOnnx.addFrom("own")), "CPU")) {
            assertThat(compiled.run(x(-1, 2)).get("y")).isEqualTo(vector(-1, 2));
        }
        for (String location : List.of("../other", "link")) {
            Files.write(model, TinyOnnx.addFrom(location));
            assertThatThrownBy(() -> core.compile(model, "CPU")).hasMessageContainingAll("m.onnx", location, "outside");
        }
    }

    @Test
    void badFilesAreNamed(@TempDir Path dir) throws IOException {
        for (Path file : List.of(dir.resolve("absent.xml"), Files.writeString(dir.resolve("junk.onnx"), "junk"))) {
            assertThatThrownBy(() -> core.compile(file, "CPU"))
                    .isInstanceOf(OvException.class)
                    .hasMessageContaining(file.getFileName().toString());
        }
    }

    @Test
    void olderRuntimesAreRefused() {
        for (String build : List.of("2024.6.0-17404", "2025.4.1-1", "2026.3.0", "custom")) {
            assertThatThrownBy(() -> RuntimeVersion.requireSupported(build)).hasMessageContaining(build);
        }
        RuntimeVersion.requireSupported("2027.0.0-1");
    }
}
