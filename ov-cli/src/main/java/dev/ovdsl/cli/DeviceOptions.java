package dev.ovdsl.cli;

import dev.ovdsl.ops.Model;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.Core;
import dev.ovdsl.runtime.Precision;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Where and how exactly a subcommand runs its model.
final class DeviceOptions {
    @Option(
            names = {"-d", "--device"},
            paramLabel = "DEVICE",
            description = "CPU (the default), GPU, NPU, AUTO or any other OpenVINO device.")
    String device = "CPU";

    @Option(
            names = "--precision",
            paramLabel = "MODE",
            description = "accurate (the default), or the faster and looser fast, bf16 or f16.")
    Precision precision = Precision.ACCURATE;

    @Option(names = "--threads", paramLabel = "N", description = "Limits the CPU threads.")
    @Nullable
    Integer threads;

    /// Loads the model once, and returns a function that compiles it with further options.
    Function<UnaryOperator<CompileOptions>, CompiledModel> compiler(
            Core core, ModelArgument source, Shapes fixed, Bars bars) {
        CompileOptions exact = CompileOptions.DEFAULT.precision(precision);
        CompileOptions options = threads == null ? exact : exact.threads(threads);
        if (source.isOnnx() && fixed.equals(Shapes.NONE)) {
            return more -> core.compile(Path.of(source.text), device, more.apply(options));
        }
        Model model = source.load(bars, fixed).model();
        return more -> core.compile(model, device, more.apply(options));
    }
}
