package dev.ovdsl.runtime;

import static dev.ovdsl.runtime.CompileOptions.given;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Operand;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// The OpenVINO runtime: it lists devices and compiles models for them. Any number of threads may use it at once.
///
/// ```java
/// try (var core = Core.create(); var compiled = core.compile(model, "CPU")) {
///     NdArray scores = compiled.run(Map.of("x", pixels)).get("scores");
/// }
/// ```
public final class Core implements AutoCloseable {
    private final Handle handle;

    private Core(Handle handle) {
        this.handle = handle;
    }

    /// A new core. The first call loads OpenVINO.
    public static Core create() {
        RuntimeVersion.requireSupported(version());
        try (var scratch = new Scratch()) {
            CApi.CORE_CREATE.call(scratch.out, 0);
            long address = scratch.result();
            var core = new Core(new Handle("core", address, LastError::freeCore, null));
            // A mapped file that someone overwrites would change a model's results or kill the process.
            CApi.CORE_SET_PROPERTIES.call(
                    address, scratch.string(""), 1, scratch.properties(Map.of("ENABLE_MMAP", "NO")), 0, 0);
            return core;
        }
    }

    /// The build of OpenVINO that is in use, such as `2026.4.1-22982-e213a147257-releases/2026/4`.
    public static String version() {
        return RuntimeVersion.loaded();
    }

    /// The devices of this machine, such as `CPU`, `GPU.0` and `NPU`.
    public List<String> devices() {
        try (var core = handle.use()) {
            return new Devices(core).available();
        }
    }

    /// A property of a device, such as `FULL_DEVICE_NAME`.
    public String property(String device, String key) {
        try (var core = handle.use()) {
            return new Devices(core).property(given(device, "device"), given(key, "property's key"));
        }
    }

    /// Every property that a device reports, in its own order.
    public Map<String, String> properties(String device) {
        try (var core = handle.use()) {
            return new Devices(core).properties(given(device, "device"));
        }
    }

    /// Compiles a model, with accurate arithmetic, for a device: `CPU`, `GPU`, `GPU.1`, `NPU`, `AUTO`,
    /// `HETERO:GPU,CPU` or any other that OpenVINO knows.
    public CompiledModel compile(Model model, String device) {
        return compile(model, device, CompileOptions.DEFAULT);
    }

    /// Compiles a model with the options that `options` makes of the default ones.
    public CompiledModel compile(Model model, String device, UnaryOperator<CompileOptions> options) {
        return compile(model, device, given(options, "options").apply(CompileOptions.DEFAULT));
    }

    /// Compiles a model with the given options.
    public CompiledModel compile(Model model, String device, CompileOptions options) {
        try (var core = handle.use()) {
            return new Compilation(core, device, options).of(given(model, "model"));
        }
    }

    /// Compiles an IR (`.xml`) or ONNX file. The files may be changed or deleted afterwards.
    public CompiledModel compile(Path file, String device) {
        return compile(file, device, CompileOptions.DEFAULT);
    }

    /// Compiles a file with the options that `options` makes of the default ones.
    public CompiledModel compile(Path file, String device, UnaryOperator<CompileOptions> options) {
        return compile(file, device, given(options, "options").apply(CompileOptions.DEFAULT));
    }

    /// Compiles a file with the given options.
    public CompiledModel compile(Path file, String device, CompileOptions options) {
        try (var core = handle.use()) {
            return new Compilation(core, device, options).of(given(file, "model's file"));
        }
    }

    /// Computes any value of a graph on the CPU, for debugging. Inputs that it does not depend on may be left out.
    /// Each call compiles anew.
    public NdArray evaluate(Operand value, Map<String, NdArray> inputs) {
        return evaluate(value, inputs, UnaryOperator.identity());
    }

    /// Like [#evaluate(Operand, Map)], with options.
    public NdArray evaluate(Operand value, Map<String, NdArray> inputs, UnaryOperator<CompileOptions> options) {
        Model model = Evaluation.modelOf(given(value, "value").output());
        var needed = new LinkedHashMap<>(given(inputs, "map of inputs"));
        needed.keySet().retainAll(model.inputs().stream().map(Model.Port::name).toList());
        try (var compiled = compile(model, "CPU", options)) {
            return compiled.run(needed).values().iterator().next();
        }
    }

    /// Closes the core. The models that it compiled stay usable until they are closed themselves.
    @Override
    public void close() {
        handle.close();
    }
}
