package dev.ovdsl.models;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.models.architectures.Architecture;
import dev.ovdsl.models.architectures.Bert;
import dev.ovdsl.models.architectures.Config;
import dev.ovdsl.models.architectures.Gpt2;
import dev.ovdsl.models.architectures.Llama;
import dev.ovdsl.models.architectures.ResNet;
import dev.ovdsl.models.architectures.Source;
import dev.ovdsl.models.architectures.Vit;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.edit.Sizes;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Builds published models from their checkpoints. The `model_type` in `config.json` picks the architecture.
///
///     Model model = Models.load("sentence-transformers/all-MiniLM-L6-v2");
public final class Models {
    private static final Map<String, Architecture> ARCHITECTURES = new ConcurrentHashMap<>(Map.of(
            "bert",
            Bert::build,
            "gpt2",
            Gpt2::build,
            "llama",
            Llama::build,
            "resnet",
            ResNet::build,
            "vit",
            Vit::build));

    private Models() {}

    /// Makes `architecture` the one for checkpoints with this `model_type`, in place of any earlier one.
    public static void register(String modelType, Architecture architecture) {
        ARCHITECTURES.put(modelType, architecture);
    }

    /// The model in a folder, or under a name on Hugging Face.
    public static Model load(String nameOrFolder) {
        return load(Checkpoint.open(nameOrFolder));
    }

    /// The model of a checkpoint, with sizes such as `batch` left open.
    public static Model load(Checkpoint checkpoint) {
        return load(checkpoint, Map.of());
    }

    /// The model of a checkpoint, with named sizes fixed or bounded as [Sizes#fix(Model, Map)] does.
    public static Model load(Checkpoint checkpoint, Map<String, ?> sizes) {
        Config config = Config.read(checkpoint.require("config.json"));
        Architecture architecture = config.choose("model_type", "", ARCHITECTURES);
        // A folder's path would make the export differ from place to place, and tell its users about this machine.
        var graph = new Graph(checkpoint.isFolder() ? config.text("model_type", "") : checkpoint.name());
        architecture.build(graph, new Source(checkpoint, config, sizes));
        return sizes.isEmpty() ? graph.build() : Sizes.fix(graph.build(), sizes);
    }
}
