package dev.ovdsl.benchmarks;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.einx.Einx;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/// Lowers einx patterns that no cache has seen: each `#` becomes a new number every time.
///
/// Arguments: a file of arrays, and then calls, each as `OP;PATTERN;ARRAY,ARRAY`.
final class Patterns {
    private static long serial;

    private Patterns() {}

    private record Call(String op, String pattern, List<Tensor> operands) {
        Tensor lower() {
            return Einx.call(op, pattern.replace("#", Long.toString(serial++)), operands, Map.of())
                    .getFirst();
        }
    }

    static void main(String[] args) throws Exception {
        Map<String, NdArray> arrays = Weights.open(Path.of(args[0])).arrays();
        var g = new Graph("patterns");
        var inputs = new HashMap<String, Tensor>();
        arrays.forEach((name, array) -> inputs.put(name, g.input(name, array.type(), array.shape())));
        List<Call> calls = Arrays.stream(args)
                .skip(1)
                .map(call -> call.split(";", 3))
                .map(parts -> new Call(
                        parts[0],
                        parts[1],
                        Arrays.stream(parts[2].split(",")).map(inputs::get).toList()))
                .toList();
        Callable<List<Tensor>> all = () -> calls.stream().map(Call::lower).toList();
        Contender.serve(Map.of("run", all), () -> {
            var results = new HashMap<String, NdArray>();
            try (var core = Core.create()) {
                calls.forEach(call -> results.put(call.op(), core.evaluate(call.lower(), arrays)));
            }
            return results;
        });
    }
}
