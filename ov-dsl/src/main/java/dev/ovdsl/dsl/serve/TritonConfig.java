package dev.ovdsl.dsl.serve;

import static dev.ovdsl.dsl.serve.TextProto.quote;
import static java.util.stream.Collectors.joining;

import dev.ovdsl.dsl.serve.TextProto.Edit;
import dev.ovdsl.dsl.serve.TextProto.Field;
import dev.ovdsl.dsl.serve.TextProto.Value;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// A model's `config.pbtxt`. Its ports' types and sizes follow the newest version, and all else is the user's.
final class TritonConfig {
    private static final String PIN_NOTE = "# until ovdsl has finished publishing";

    private final Path file;
    private final TextProto proto;
    private final Value root;
    private final boolean pinned;

    private TritonConfig(Path file, String source) {
        String unpinned = source.replaceAll("(?m)^version_policy.*" + PIN_NOTE + "\\R", "");
        this.file = file;
        this.pinned = !unpinned.equals(source);
        this.proto = new TextProto(unpinned, file);
        this.root = proto.root();
    }

    static TritonConfig read(Path file) throws IOException {
        return new TritonConfig(file, Files.exists(file) ? TextProto.read(file).source() : "");
    }

    /// One config serves all versions. While it and the newest version disagree, it must hold on to the old one.
    boolean needsPin(String updated) {
        return !pinned
                && !root.fields().isEmpty()
                && root.named("version_policy").isEmpty()
                && !updated.equals(proto.source());
    }

    String pinnedTo(long version) {
        return "version_policy { specific { versions: " + version + " } } " + PIN_NOTE + "\n" + proto.source();
    }

    String modelFile() {
        String name = root.text("default_model_filename").orElse("model.xml");
        Problem.require(
                name.endsWith(".xml") && SafeFiles.staysInside(name),
                "%s has the default_model_filename \"%s\", which is no IR file in the version's folder",
                file,
                name);
        return name;
    }

    /// The text of this config for `model`.
    String describing(Model model, String name, PublishOptions options) {
        String backend = root.text("backend").or(() -> root.text("platform")).orElse("openvino");
        Problem.require(backend.equals("openvino"), "%s is for \"%s\"; publish under another name", file, backend);
        var edits = new ArrayList<Edit>();
        addIfAbsent("name", ": " + quote(name), edits);
        addIfAbsent("backend", ": \"openvino\"", edits);
        if (root.fields().isEmpty()) {
            edits.add(proto.appending("max_batch_size: 0\ninstance_group [ { kind: KIND_CPU } ]\n"));
        }
        setPorts("input", model.inputs(), edits);
        setPorts("output", model.outputs(), edits);
        setDevice(options, edits);
        return proto.edited(root, edits);
    }

    private void addIfAbsent(String field, String value, List<Edit> edits) {
        if (root.named(field).isEmpty()) {
            edits.add(proto.appending(field + value + "\n"));
        }
    }

    private void setDevice(PublishOptions options, List<Edit> edits) {
        Optional<Value> old = entry("parameters", "key", "TARGET_DEVICE")
                .flatMap(parameter -> parameter.first("value"))
                .flatMap(value -> value.first("string_value"));
        String device = options.deviceOver(old.map(Value::text).orElse(null));
        if (old.isEmpty()) {
            edits.add(proto.appending(
                    "parameters { key: \"TARGET_DEVICE\" value { string_value: " + quote(device) + " } }\n"));
        } else if (!old.get().text().equals(device)) {
            edits.add(Edit.of(old.get(), quote(device)));
        }
    }

    private void setPorts(String kind, List<Model.Port> ports, List<Edit> edits) {
        List<String> entries = ports.stream().map(port -> describe(kind, port)).toList();
        List<String> before =
                root.all(kind).stream().map(old -> proto.edited(old, List.of())).toList();
        if (before.size() == entries.size() && before.containsAll(entries)) {
            return;
        }
        String block = entries.stream().map(entry -> "\n  " + entry).collect(joining(",", kind + " [", "\n]"));
        List<Field> old = root.named(kind);
        if (old.isEmpty()) {
            edits.add(proto.appending(block + "\n"));
        }
        replace(old, block, edits);
    }

    private String describe(String kind, Model.Port port) {
        String type = "TYPE_" + typeName(port.type());
        List<String> dims = dimsOf(port);
        // Triton has no empty dims: a value for each row of a batch is [1], reshaped.
        String sizes = dims.isEmpty() ? "dims: [1] reshape { shape: [] }" : "dims: " + dims;
        Value old = entry(kind, "name", port.name()).orElse(null);
        if (old == null || old.named("data_type").isEmpty() || old.named("dims").isEmpty()) {
            return "{ name: " + quote(port.name()) + " data_type: " + type + " " + sizes + " }";
        }
        var edits = new ArrayList<Edit>();
        old.all("data_type").forEach(value -> edits.add(Edit.of(value, type)));
        List<Value> stated = old.first("reshape").map(r -> r.all("shape")).orElse(old.all("dims"));
        if (!stated.stream().map(Value::text).toList().equals(dims)) {
            replace(old.named("dims"), sizes, edits);
            replace(old.named("reshape"), "", edits);
        }
        return proto.edited(old, edits);
    }

    /// Where the user has turned batching on, the config leaves the first axis out.
    private List<String> dimsOf(Model.Port port) {
        boolean batched = !root.text("max_batch_size").orElse("0").equals("0");
        return port.shape().dims().stream()
                .skip(batched ? 1 : 0)
                .map(dim -> Long.toString(dim.isStatic() ? dim.value() : -1))
                .toList();
    }

    private Optional<Value> entry(String field, String key, String wanted) {
        return root.all(field).stream()
                .filter(value -> value.text(key).equals(Optional.of(wanted)))
                .findFirst();
    }

    /// Puts `text` in place of the first of `fields`, and removes the others.
    private static void replace(List<Field> fields, String text, List<Edit> edits) {
        for (Field field : fields) {
            edits.add(new Edit(field.start(), field.end(), field == fields.getFirst() ? text : ""));
        }
    }

    private static String typeName(ElementType type) {
        if (type.isInteger()) {
            return (type.isSigned() ? "INT" : "UINT") + type.bits();
        }
        return type.precisionName();
    }
}
