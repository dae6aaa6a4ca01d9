package dev.ovdsl.dsl.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.ir.Ir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Publishes into an OpenVINO Model Server repository: `config.json` and `NAME/VERSION/openvino_model.xml`.
final class Ovms implements Publisher {
    private static final String TITLE = "OpenVINO Model Server";
    private static final String FILE = "openvino_model.xml";

    private final Model model;
    private final PublishOptions options;
    private final boolean generates;

    Ovms(Model model, PublishOptions options) {
        this.model = model;
        this.options = options;
        this.generates = Ports.isLanguageModel(model);
        if (!generates) {
            Ports.requireStateless(model, TITLE);
        }
        // The protocol has f64 too, but the devices would compute it as f32, which a local run refuses.
        Ports.requireTypes(model, TITLE, Sets.union(Ports.PLAIN_TYPES, Set.of(ElementType.STRING)));
    }

    @Override
    public Path publish(Path repository, String name) throws IOException {
        var config = new OvmsConfig(repository);
        ObjectNode entry = config.entryFor(name);
        var versions = new Versions(config.folderOf(entry));
        Path graph = versions.folder().resolve(entry.path("graph_path").asText("graph.pbtxt"));
        Problem.require(
                Files.exists(graph) ? generates : !generates || versions.latest() == 0 || !config.isListed(name),
                "%s holds another kind of model; publish under another name",
                versions.folder());
        Path latest = versions.of(versions.latest());
        var precision = new PluginConfig(runtimeOptionsIn(latest), model.runtimeOptions());
        Path version;
        if (generates) {
            String text = GenerationGraph.serving(graph, versions.latest() + 1, options, precision);
            version = versions.add(model, FILE, options.companions());
            Versions.writeConfig(graph, text);
        } else {
            String device = options.deviceOver(entry.path("target_device").textValue());
            entry.put("target_device", device);
            precision.applyTo(config.objectIn(entry, "plugin_config"), device);
            version = versions.add(model, FILE, plainFiles(latest));
        }
        config.save();
        return version;
    }

    /// The server finds a plain model by its extension, so no other IR may lie beside it. The user's names for the
    /// ports go on to the new version.
    private List<Path> plainFiles(Path latest) {
        var files = new ArrayList<>(options.companions());
        files.removeIf(
                file -> file.toString().endsWith(".xml") || file.toString().endsWith(".bin"));
        Path mapping = latest.resolve("mapping_config.json");
        if (Files.exists(mapping) && files.stream().noneMatch(file -> file.endsWith(mapping.getFileName()))) {
            files.add(mapping);
        }
        return files;
    }

    private static Map<String, String> runtimeOptionsIn(Path version) {
        try {
            return Ir.read(version.resolve(FILE)).runtimeOptions();
        } catch (OvException _) {
            return Map.of(); // no version, or not one of ours
        }
    }
}
