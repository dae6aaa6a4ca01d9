package dev.ovdsl.runtime;

import static dev.ovdsl.runtime.CompileOptions.given;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.ir.EncodedModel;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.pass.Passes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// One call of [Core#compile]: checks the model, hands it to the runtime and compiles it.
final class Compilation {
    /// What a model's `runtime_options` may set. A file must not choose, say, a folder to write to.
    private static final Set<String> MODEL_OPTIONS = Set.of(
            "DYNAMIC_QUANTIZATION_GROUP_SIZE",
            "ACTIVATIONS_SCALE_FACTOR",
            "KV_CACHE_PRECISION",
            "KEY_CACHE_PRECISION",
            "KEY_CACHE_GROUP_SIZE",
            "VALUE_CACHE_PRECISION",
            "VALUE_CACHE_GROUP_SIZE");

    private final Handle.Use core;
    private final Target target;

    Compilation(Handle.Use core, String device, CompileOptions options) {
        if (given(device, "device").isBlank()) {
            throw new DeviceException("No device is named; this machine has " + new Devices(core).available());
        }
        this.core = core;
        this.target = new Target(device, given(options, "options"));
    }

    CompiledModel of(Model model) {
        CompileChecks.checkInputs(describe(model.inputs()), target);
        CompileChecks.checkGraph(model, target, this::valueOf);
        return unchecked(model);
    }

    /// The value of something that is computed from constants and static sizes, by nodes that have passed the checks.
    private NdArray valueOf(Output constant) {
        var onCpu = new Compilation(core, "CPU", CompileOptions.DEFAULT);
        Model model = Evaluation.modelOf(constant);
        var unread = new LinkedHashMap<String, NdArray>();
        model.inputs().forEach(input -> unread.put(input.name(), smallest(input)));
        try (var compiled = onCpu.unchecked(model)) {
            return compiled.run(unread).values().iterator().next();
        }
    }

    private static NdArray smallest(Model.Port input) {
        return NdArray.allocate(
                input.type(), input.shape().dims().stream().mapToLong(Dim::min).toArray());
    }

    private CompiledModel unchecked(Model model) {
        List<PortInfo> inputs = describe(model.inputs());
        Model safe = target.mayRunOn("CPU") ? Passes.forCpu(model) : model;
        EncodedModel encoded = Ir.encode(safe);
        try (var read = NativeModel.read(core, encoded.xml(), encoded.weightBytes(), encoded::copyWeightsTo)) {
            var ports = new CompiledModel.Ports(inputs, describe(model.outputs()), read.inputs(), read.outputs());
            return compile(read, ports, properties(model), !model.sinks().isEmpty(), isDynamic(safe));
        } catch (DeviceException e) {
            throw explain("\"" + model.name() + "\"", e);
        }
    }

    CompiledModel of(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new OvException("There is no model file " + file);
        }
        String name = file.toString().toLowerCase(Locale.ROOT);
        // The C API shows neither nodes nor state, and both matter, so we read IR ourselves.
        if (name.endsWith(".xml")) {
            return of(Ir.read(file));
        }
        if (!name.endsWith(".onnx")) {
            throw new OvException(file + " is neither IR (.xml) nor ONNX (.onnx)");
        }
        try (var read = NativeModel.read(core, file.toAbsolutePath())) {
            List<PortInfo> inputs = read.inputs();
            List<PortInfo> outputs = read.outputs();
            CompileChecks.checkInputs(inputs, target);
            CompileChecks.checkPorts(inputs, outputs, target);
            var ports = new CompiledModel.Ports(inputs, outputs, inputs, outputs);
            return compile(read, ports, target.options().properties(), false, true);
        } catch (DeviceException e) {
            throw explain(file.toString(), e);
        }
    }

    private CompiledModel compile(
            NativeModel model,
            CompiledModel.Ports ports,
            Map<String, String> properties,
            boolean stateful,
            boolean dynamic) {
        var all = new LinkedHashMap<>(properties);
        if (target.device().equals("CPU")) {
            // The plugin would move the caller's thread to the first core and back on every call, in every process.
            all.putIfAbsent("ENABLE_CPU_PINNING", "NO");
        }
        var compiled = new DeviceModel(model, ports.inputs(), dynamic, target, all);
        var strings = new @Nullable StringOutput[ports.rawOutputs().size()];
        for (int i = 0; i < strings.length; i++) {
            PortInfo port = ports.rawOutputs().get(i);
            strings[i] = port.type() == ElementType.STRING ? new StringOutput(core, port) : null;
        }
        return new CompiledModel(compiled, ports, strings, stateful, target);
    }

    /// A body may be dynamic inside, and its node's results may be so to the runtime.
    private static boolean isDynamic(Model model) {
        return model.nodes().stream()
                .anyMatch(node -> node.type().attributes().stream().anyMatch(one -> one.type() == Model.class)
                        || node.outputs().stream()
                                .anyMatch(value -> !value.shape().isStatic()));
    }

    /// Accuracy mode overrides the options in a file but not explicit ones, so a model's own are passed explicitly.
    private Map<String, String> properties(Model model) {
        var properties = new LinkedHashMap<>(model.runtimeOptions());
        properties.keySet().retainAll(MODEL_OPTIONS);
        if (!properties.isEmpty()) {
            var devices = new Devices(core);
            List<String> named = Devices.named(target.device());
            for (String device : named.isEmpty() ? devices.available() : named) {
                properties.keySet().retainAll(devices.keys(device));
            }
        }
        properties.putAll(target.options().properties());
        return properties;
    }

    private DeviceException explain(String model, DeviceException failure) {
        return new Devices(core).explain(target.device(), "Compiling " + model + " for " + target.device(), failure);
    }

    private static List<PortInfo> describe(List<Model.Port> ports) {
        var described = new ArrayList<PortInfo>();
        for (Model.Port port : ports) {
            described.add(new PortInfo(port.name(), port.type(), port.shape()));
        }
        return List.copyOf(described);
    }
}
