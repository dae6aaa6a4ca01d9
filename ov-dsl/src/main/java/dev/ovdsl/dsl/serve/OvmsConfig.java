package dev.ovdsl.dsl.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.ops.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// The `config.json` of a Model Server repository.
final class OvmsConfig {
    private static final String MODELS = "model_config_list";

    private final Path repository;
    private final Path file;
    private final ObjectNode saved;
    private final ObjectNode root;

    OvmsConfig(Path repository) {
        this.repository = repository;
        this.file = repository.resolve("config.json");
        this.saved = Files.exists(file) ? Json.readObject(file) : JsonNodeFactory.instance.objectNode();
        this.root = saved.deepCopy();
        Problem.require(
                root.isEmpty() || root.get(MODELS) instanceof ArrayNode,
                "%s has no list \"%s\", so it is not a Model Server config; publish into another folder",
                file,
                MODELS);
    }

    boolean isListed(String name) {
        return find(saved, name).isPresent();
    }

    /// The settings of the model `name`, which are added if it has none.
    ObjectNode entryFor(String name) {
        return find(root, name).orElseGet(() -> {
            for (ObjectNode other : entries(root)) {
                Problem.require(
                        !locate(other).equals(Optional.of(repository.resolve(name))),
                        "%s serves the folder \"%s\" as the model %s; publish under that name or another",
                        file,
                        name,
                        other.path("name"));
            }
            ObjectNode entry = root.withArrayProperty(MODELS).addObject().putObject("config");
            return entry.put("name", name).put("base_path", name);
        });
    }

    Path folderOf(ObjectNode entry) {
        return locate(entry)
                .orElseThrow(() -> Problem.of(
                        "%s keeps the model %s in %s, which is no folder of this repository",
                        file, entry.path("name"), entry.path("base_path")));
    }

    ObjectNode objectIn(ObjectNode entry, String key) {
        Problem.require(!entry.has(key) || entry.get(key).isObject(), "%s: \"%s\" must be an object", file, key);
        return entry.withObjectProperty(key);
    }

    /// Writes the file, unless nothing in it would change.
    void save() throws IOException {
        if (!root.equals(saved)) {
            Versions.writeConfig(file, root.toPrettyString() + "\n");
        }
    }

    /// An absolute path is the server's own, often in a container: its longest tail that is a folder here is meant.
    private Optional<Path> locate(ObjectNode entry) {
        String path = entry.path("base_path").asText(entry.path("name").asText());
        List<String> parts = Splitter.onPattern("[/\\\\]").omitEmptyStrings().splitToList(path);
        if (parts.isEmpty() || parts.contains("..") || path.contains("://")) {
            return Optional.empty();
        }
        boolean absolute = path.matches("([A-Za-z]:)?[/\\\\].*");
        for (int from = path.matches("[A-Za-z]:.*") ? 1 : 0; from < parts.size(); from++) {
            Path folder = repository;
            for (String part : parts.subList(from, parts.size())) {
                folder = part.equals(".") ? folder : folder.resolve(part);
            }
            if (!absolute || Files.isDirectory(folder)) {
                return Optional.of(folder);
            }
        }
        return Optional.empty();
    }

    private static Optional<ObjectNode> find(ObjectNode config, String name) {
        return entries(config).stream()
                .filter(entry -> name.equals(entry.path("name").textValue()))
                .findFirst();
    }

    private static List<ObjectNode> entries(ObjectNode config) {
        var nodes = new ArrayList<JsonNode>();
        config.path(MODELS).forEach(model -> nodes.add(model.path("config")));
        config.path("mediapipe_config_list").forEach(nodes::add);
        return nodes.stream()
                .filter(JsonNode::isObject)
                .map(ObjectNode.class::cast)
                .toList();
    }
}
