package dev.ovdsl.spark;

import dev.ovdsl.ops.Problem;
import dev.ovdsl.runtime.CompileOptions;
import java.io.Serializable;
import java.util.Map;
import java.util.function.UnaryOperator;

/// The device that executors compile for, and the user's options.
record Target(String device, CompileOptions options) implements Serializable {
    static Target of(String device, UnaryOperator<CompileOptions> options) {
        return new Target(
                Problem.orFail(device, "The device is null"),
                Problem.orFail(options, "The options are null").apply(CompileOptions.DEFAULT));
    }

    /// On the CPU, a stream for each task that can run at once, with that task's cores. The user's settings win.
    Target sharing(int executorCores, int taskCores) {
        if (!device.equals("CPU")) {
            return this;
        }
        int threads = Math.clamp(taskCores, 1, executorCores);
        int streams = executorCores / threads;
        Map<String, String> defaults = CompileOptions.DEFAULT
                .streams(streams)
                .threads(streams * threads)
                .property("ENABLE_HYPER_THREADING", "YES")
                .properties();
        CompileOptions shared = options;
        for (var setting : defaults.entrySet()) {
            if (!options.properties().containsKey(setting.getKey())) {
                shared = shared.property(setting.getKey(), setting.getValue());
            }
        }
        return new Target(device, shared);
    }
}
