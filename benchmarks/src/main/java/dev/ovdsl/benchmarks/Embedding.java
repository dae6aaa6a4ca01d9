package dev.ovdsl.benchmarks;

import com.google.common.primitives.Floats;
import dev.ovdsl.models.text.Embedder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.runtime.Core;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// Turns texts into vectors. Arguments: the folder of an export, and a file with one text a line.
public final class Embedding {
    private Embedding() {}

    static void main(String[] args) throws Exception {
        serve(Path.of(args[1]), Embedder.open(Core.create(), args[0])::embed);
    }

    /// Times `embed` on all lines of `file` at once.
    public static void serve(Path file, Function<List<String>, float[][]> embed) throws Exception {
        List<String> texts = Files.readAllLines(file);
        Contender.serve(Map.of("run", () -> embed.apply(texts)), () -> {
            float[][] vectors = embed.apply(texts);
            return Map.of("vectors", NdArray.wrap(Floats.concat(vectors), vectors.length, vectors[0].length));
        });
    }
}
