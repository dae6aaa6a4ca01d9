package dev.ovdsl.dsl.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;

/// The device properties with which Model Server computes as a local run does: accuracy mode, and the model's own
/// `runtime_options`, which that mode would override.
///
/// @param earlier the options of the version before, whose values in a config are not the user's
record PluginConfig(Map<String, String> earlier, Map<String, String> current) {
    private static final String MODE = "EXECUTION_MODE_HINT";

    /// A device refuses a property that it does not know.
    private static final Map<String, Set<String>> KNOWN = Map.of(
            "CPU",
            Set.of(
                    "DYNAMIC_QUANTIZATION_GROUP_SIZE",
                    "KV_CACHE_PRECISION",
                    "KEY_CACHE_PRECISION",
                    "KEY_CACHE_GROUP_SIZE",
                    "VALUE_CACHE_PRECISION",
                    "VALUE_CACHE_GROUP_SIZE"),
            "GPU",
            Set.of("DYNAMIC_QUANTIZATION_GROUP_SIZE", "KV_CACHE_PRECISION", "ACTIVATIONS_SCALE_FACTOR"));

    void applyTo(ObjectNode properties, String device) {
        if (!properties.has(MODE)) {
            properties.put(MODE, "ACCURACY");
        }
        earlier.forEach((key, value) -> {
            if (value.equals(properties.path(key).textValue())) {
                properties.remove(key);
            }
        });
        Set<String> known = KNOWN.getOrDefault(device.replaceFirst("\\.\\d+$", ""), Set.of());
        current.forEach((key, value) -> {
            if (known.contains(key) && !properties.has(key)) {
                properties.put(key, value);
            }
        });
    }
}
