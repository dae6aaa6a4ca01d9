package dev.ovdsl.benchmarks;

import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;

/// Runs a model file, ours or a peer's, on batches. Arguments: the model, and a file of arrays named `BATCH/INPUT`.
final class Inference {
    private Inference() {}

    static void main(String[] args) throws Exception {
        var compiled = Core.create().compile(Path.of(args[0]), "CPU");
        String output = compiled.outputs().getFirst().name();
        var batches = new TreeMap<String, Map<String, NdArray>>();
        Weights.open(Path.of(args[1])).arrays().forEach((name, array) -> {
            String[] parts = name.split("/", 2);
            batches.computeIfAbsent(parts[0], _ -> new HashMap<>()).put(parts[1], array);
        });
        Callable<Map<String, NdArray>> all = () -> {
            var results = new HashMap<String, NdArray>();
            batches.forEach((batch, inputs) -> results.put(
                    batch, Objects.requireNonNull(compiled.run(inputs).get(output))));
            return results;
        };
        Contender.serve(Map.of("run", all), all);
    }
}
