package dev.ovdsl.runtime;

import java.util.List;

/// What a model is compiled for.
record Target(String device, CompileOptions options) {
    /// The CPU with default options.
    static final Target CPU = new Target("CPU", CompileOptions.DEFAULT);

    /// Whether the model may end up on a device of this kind, such as `CPU`.
    boolean mayRunOn(String kind) {
        List<String> named = Devices.named(device);
        return named.isEmpty() || named.stream().anyMatch(name -> name.startsWith(kind));
    }

    /// Whether the model has no other kind of device to go to.
    boolean runsOnlyOn(String kind) {
        List<String> named = Devices.named(device);
        for (String name : named) {
            if (!name.startsWith(kind)) {
                return false;
            }
        }
        return !named.isEmpty();
    }
}
