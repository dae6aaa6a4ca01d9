package dev.ovdsl.dsl.serve;

import static dev.ovdsl.dsl.serve.TextProto.quote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.dsl.serve.TextProto.Edit;
import dev.ovdsl.dsl.serve.TextProto.Value;
import dev.ovdsl.ops.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// The `graph.pbtxt` through which Model Server generates text with a language model.
final class GenerationGraph {
    private static final String OPTIONS = "type.googleapis.com/mediapipe.LLMCalculatorOptions";
    private static final String NEW = """
            input_stream: "HTTP_REQUEST_PAYLOAD:input"
            output_stream: "HTTP_RESPONSE_PAYLOAD:output"
            node {
              name: "generate"
              calculator: "HttpLLMCalculator"
              input_side_packet: "LLM_NODE_RESOURCES:llm"
              input_stream: "LOOPBACK:loopback"
              input_stream: "HTTP_REQUEST_PAYLOAD:input"
              output_stream: "LOOPBACK:loopback"
              output_stream: "HTTP_RESPONSE_PAYLOAD:output"
              input_stream_info { tag_index: "LOOPBACK:0" back_edge: true }
              input_stream_handler {
                input_stream_handler: "SyncSetInputStreamHandler"
                options { [mediapipe.SyncSetInputStreamHandlerOptions.ext] { sync_set { tag_index: "LOOPBACK:0" } } }
              }
              node_options {
                [type.googleapis.com/mediapipe.LLMCalculatorOptions] {
                  models_path: ""
                  device: "CPU"
                  plugin_config: "{}"
                }
              }
            }
            """;

    private GenerationGraph() {}

    /// The text of the graph in `file`, or of a new one, pointed at `version`.
    static String serving(Path file, long version, PublishOptions options, PluginConfig precision) throws IOException {
        TextProto graph = Files.exists(file) ? TextProto.read(file) : new TextProto(NEW, file);
        List<Value> found = graph.root().all("node").stream()
                .flatMap(node -> node.all("node_options").stream())
                .flatMap(nodeOptions -> nodeOptions.all(OPTIONS).stream())
                .toList();
        Problem.require(found.size() == 1, "%s does not serve one language model; publish under another name", file);
        Value settings = found.getFirst();
        String device = options.deviceOver(settings.text("device").orElse(null));
        String written =
                settings.text("plugin_config").filter(text -> !text.isBlank()).orElse("{}");
        if (!(Json.parse(written, "the plugin_config in " + file) instanceof ObjectNode properties)) {
            throw Problem.of("The plugin_config in %s must be a JSON object", file);
        }
        precision.applyTo(properties, device);
        var edits = new ArrayList<Edit>();
        edits.add(set(settings, "models_path", "./" + version));
        edits.add(set(settings, "device", device));
        edits.add(set(settings, "plugin_config", properties.toString()));
        return graph.edited(graph.root(), edits);
    }

    private static Edit set(Value message, String field, String text) {
        int inside = message.start() + 1;
        return message.first(field)
                .map(old -> Edit.of(old, quote(text)))
                .orElse(new Edit(inside, inside, " " + field + ": " + quote(text) + " "));
    }
}
