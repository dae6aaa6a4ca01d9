package dev.ovdsl.models.text;

import dev.ovdsl.ops.Model;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.Core;

/// A compiled language model that reads any number of texts, each in a [Context] of its own.
interface LanguageModel extends AutoCloseable {
    /// Up to here the plugin's work for each node is a large part of a step. Above it, a [HostModel] would gain too
    /// little for holding the weights twice.
    long SMALL_BYTES = 512 << 20;

    /// Compiles a model that [LastLogits#of] made, in the form that is fastest on the device.
    static LanguageModel compile(Core core, Model model, String device, CompileOptions options) {
        boolean small = device.equals("CPU") && model.summary().total().bytes() <= SMALL_BYTES;
        boolean tunesCache = options.properties().keySet().stream().anyMatch(key -> key.endsWith("CACHE_PRECISION"));
        Model lifted = small && !tunesCache ? CachePorts.lift(model) : null;
        return lifted == null
                ? new DeviceCache.Compiled(core.compile(model, device, options))
                : new HostModel(lifted, form -> core.compile(form, device, options));
    }

    /// An empty context.
    Context newContext();

    @Override
    void close();
}
