package dev.ovdsl.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Asks a core that is in use about its devices.
record Devices(Handle.Use core) {
    /// Plugins that hand the work to other devices, and are not listed among them.
    private static final Set<String> VIRTUAL = Set.of("AUTO", "MULTI", "HETERO", "BATCH");

    List<String> available() {
        try (var scratch = new Scratch()) {
            CApi.CORE_GET_AVAILABLE_DEVICES.call(core.address, scratch.out);
            var names = new ArrayList<String>();
            for (long i = 0; i < Memory.word(scratch.out, 1); i++) {
                names.add(Memory.string(Memory.word(scratch.result(), i)));
            }
            CApi.AVAILABLE_DEVICES_FREE.on(scratch.out);
            return List.copyOf(names);
        }
    }

    String property(String device, String key) {
        try (var scratch = new Scratch()) {
            CApi.CORE_GET_PROPERTY.call(core.address, scratch.string(device), scratch.string(key), scratch.out, 0, 0);
            return Memory.takeString(scratch.result());
        } catch (DeviceException e) {
            throw explain(device, "Reading the property " + key + " of " + device, e);
        }
    }

    /// The keys of the properties that a device knows.
    List<String> keys(String device) {
        return List.of(property(device, "SUPPORTED_PROPERTIES").split(" ", -1));
    }

    Map<String, String> properties(String device) {
        var values = new LinkedHashMap<String, String>();
        for (String key : keys(device)) {
            try (var scratch = new Scratch()) {
                CApi.CORE_GET_PROPERTY.call(
                        core.address, scratch.string(device), scratch.string(key), scratch.out, 0, 0);
                values.put(key, Memory.takeString(scratch.result()));
            } catch (DeviceException _) {
                // Some properties can only be written, or have no text form.
            }
        }
        return Collections.unmodifiableMap(values);
    }

    /// The error for a failure on `device`. Listing devices loads every plugin, so it is done only now.
    DeviceException explain(String device, String action, DeviceException failure) {
        List<String> present = available();
        for (String name : named(device)) {
            if (present.stream().noneMatch(other -> other.equals(name) || other.startsWith(name + "."))) {
                return new DeviceException(
                        "There is no device \"" + name + "\"; this machine has " + String.join(", ", present), failure);
            }
        }
        return new DeviceException(action + " failed: " + failure.getMessage());
    }

    /// The real devices in a device string: `GPU.1` and `CPU` in `HETERO:GPU.1,CPU`, `GPU` in `BATCH:GPU(4)`.
    static List<String> named(String device) {
        var names = new ArrayList<String>();
        for (String part : device.replace(':', ',').split(",", -1)) {
            String name = part.contains("(") ? part.substring(0, part.indexOf('(')) : part;
            if (!VIRTUAL.contains(name) && !name.startsWith("-")) {
                names.add(name);
            }
        }
        return names;
    }
}
