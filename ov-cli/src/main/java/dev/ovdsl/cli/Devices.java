package dev.ovdsl.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ovdsl.ops.TextTable;
import dev.ovdsl.runtime.Core;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Lists the devices that can run a model.")
final class Devices extends Subcommand {
    @Option(names = "--all", description = "Lists every property of each device.")
    private boolean all;

    @Override
    public void run() {
        try (var core = Core.create()) {
            report(() -> "OpenVINO " + Core.version() + "\n\n" + table(core), json -> {
                ObjectNode devices = json.put("openvino", Core.version()).putObject("devices");
                for (String device : core.devices()) {
                    core.properties(device).forEach(devices.putObject(device)::put);
                }
            });
        }
    }

    private TextTable table(Core core) {
        var table = all ? new TextTable(3, "Device", "Property", "Value") : new TextTable(2, "Device", "Name");
        for (String device : core.devices()) {
            if (all) {
                core.properties(device).forEach((key, value) -> table.add(device, key, value));
            } else {
                table.add(device, core.property(device, "FULL_DEVICE_NAME"));
            }
        }
        return table;
    }
}
