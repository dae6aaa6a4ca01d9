package dev.ovdsl.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Summary;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Lists a model's ports, and its ops, parameters and bytes by scope.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class Inspect extends Subcommand {
    @Mixin
    private ModelArgument source;

    @Option(names = "--depth", paramLabel = "N", description = "Levels of scopes. Default: as many as fit a screen.")
    private @Nullable Integer depth;

    @Override
    public void run() {
        requireUsage(depth == null || depth >= 0, "--depth cannot be negative");
        Model model = source.load(err());
        Summary summary = model.summary();
        report(() -> depth == null ? summary.toString() : summary.toString(depth), json -> fill(json, model, summary));
    }

    private void fill(ObjectNode json, Model model, Summary summary) {
        json.put("name", model.name()).put("state_variables", model.sinks().size());
        ArrayNode inputs = json.putArray("inputs");
        model.inputs().forEach(port -> describe(inputs, port.name(), port.type(), port.shape()));
        ArrayNode outputs = json.putArray("outputs");
        model.outputs().forEach(port -> describe(outputs, port.name(), port.type(), port.shape()));
        ArrayNode scopes = json.putArray("scopes");
        for (Summary.Row row : summary.rows(Objects.requireNonNullElse(depth, Integer.MAX_VALUE))) {
            scopes.addObject()
                    .put("scope", String.join("/", row.scope()))
                    .put("ops", row.ops())
                    .put("parameters", row.parameters())
                    .put("bytes", row.bytes());
        }
        ObjectNode ops = json.putObject("ops");
        summary.opCounts().forEach(ops::put);
    }
}
