package dev.ovdsl.spark;

import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.models.text.Embedder;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/// A sentence-transformers model: a text in, a vector out.
record TextKind() implements Kind {
    /// The files that executors need besides the model.
    static List<Shipment.Source> files(Checkpoint checkpoint) {
        checkpoint.require("tokenizer.json");
        return Embedder.FILES.stream()
                .flatMap(name -> checkpoint.find(name).map(path -> new Shipment.Source(name, path)).stream())
                .toList();
    }

    @Override
    public List<RowPort> inputs() {
        return List.of(new RowPort("text", ElementType.STRING, ""));
    }

    @Override
    public List<RowPort> outputs() {
        return List.of(new RowPort("embedding", ElementType.F32, "?"));
    }

    /// The embedder makes its own batches of texts of like length, so more to choose from means less padding.
    @Override
    public int batchSize() {
        return 1024;
    }

    @Override
    public Engine open(Core core, Path folder, Target target) {
        return new Texts(Embedder.open(core, folder.toString(), target.device(), target.options()));
    }

    private record Texts(Embedder embedder) implements Engine {
        @Override
        public List<Object[]> run(List<Object[]> rows) {
            List<String> texts = rows.stream().map(row -> (String) row[0]).toList();
            return Arrays.stream(embedder.embed(texts))
                    .map(vector -> new Object[] {vector})
                    .toList();
        }

        @Override
        public void close() {
            embedder.close();
        }
    }
}
