package dev.ovdsl.benchmarks;

import dev.ovdsl.dsl.Weights;
import dev.ovdsl.models.text.Decoding;
import dev.ovdsl.models.text.Generator;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;

/// Generates greedily. Arguments: the folder of an export, a file with `prompt`, and the number of tokens.
final class Generation {
    private Generation() {}

    static void main(String[] args) throws Exception {
        long[] prompt = Weights.open(Path.of(args[1])).array("prompt").toLongArray();
        int count = Integer.parseInt(args[2]);
        var core = Core.create();
        Generator generator = load(core, args[0]);
        IntFunction<long[]> generate = tokens ->
                generator.tokens(prompt, Decoding.greedy(tokens).pastTheEnd()).toArray();
        Contender.serve(
                Map.of(
                        "load",
                        () -> load(core, args[0]),
                        "first",
                        () -> generate.apply(1),
                        "all",
                        () -> generate.apply(count)),
                () -> Map.of("tokens", NdArray.wrap(generate.apply(count), count)));
    }

    /// With the tokenizer, which the peer loads too.
    private static Generator load(Core core, String folder) {
        var generator = Generator.open(core, folder);
        generator.tokenizer();
        return generator;
    }
}
