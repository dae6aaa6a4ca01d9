package dev.ovdsl.dsl.serve;

import dev.ovdsl.ops.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// Publishes into a Triton repository: `NAME/config.pbtxt` and `NAME/VERSION/model.xml`.
final class Triton implements Publisher {
    static final String TITLE = "Triton";
    private static final String CONFIG = "config.pbtxt";

    private final Model declared;
    private final Model served;
    private final PublishOptions options;

    Triton(Model model, PublishOptions options) {
        Ports.requireStateless(model, TITLE);
        Ports.requireTypes(model, TITLE, Ports.PLAIN_TYPES);
        for (Model.Port port : Ports.of(model)) {
            if (!port.shape().hasRank()) {
                throw Ports.refusal(model, port, TITLE, "its rank is unknown");
            }
            if (port.shape().rank() == 0) {
                throw Ports.refusal(model, port, TITLE, "it is a scalar").hint("Give it the shape [1].");
            }
            if (port.shape().isEmpty()) {
                throw Ports.refusal(model, port, TITLE, "it has an axis of size 0");
            }
        }
        this.declared = model;
        this.served = TritonModel.of(model);
        this.options = options;
    }

    @Override
    public Path publish(Path repository, String name) throws IOException {
        Path folder = repository.resolve(name);
        if (Files.exists(folder)) {
            return publishInto(folder, name);
        }
        // Triton does not start while a model has no version, so a new model appears whole.
        Versions.create(folder, staged -> publishInto(staged, name));
        return new Versions(folder).of(1);
    }

    private Path publishInto(Path folder, String name) throws IOException {
        Path file = folder.resolve(CONFIG);
        var config = TritonConfig.read(file);
        String updated = config.describing(declared, name, options);
        var versions = new Versions(folder);
        long latest = versions.latest();
        Path version = versions.add(served, config.modelFile(), options.companions(), _ -> {
            if (latest > 0 && config.needsPin(updated)) {
                Versions.writeConfig(file, config.pinnedTo(latest));
            }
        });
        if (!Files.exists(file) || !Files.readString(file).equals(updated)) {
            Versions.writeConfig(file, updated);
        }
        return version;
    }
}
