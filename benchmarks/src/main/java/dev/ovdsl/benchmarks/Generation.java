package dev.ovdsl.benchmarks;

import dev.ovdsl.dsl.Weights;
import dev.ovdsl.models.text.Decoding;
import dev.ovdsl.models.text.Generator;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;

/// Generates greedily. Arguments: the folder of an export, a file with `prompt`, the number of tokens, and `default`
/// or `device`, which keeps the cache on the device.
final class Generation {
    private Generation() {}

    static void main(String[] args) throws Exception {
        long[] prompt = Weights.open(Path.of(args[1])).array("prompt").toLongArray();
        int count = Integer.parseInt(args[2]);
        var core = Core.create();
        CompileOptions options = args[3].equals("device")
                ? CompileOptions.DEFAULT.property("KV_CACHE_PRECISION", "f32")
                : CompileOptions.DEFAULT;
        Generator generator = load(core, args[0], options);
        IntFunction<long[]> generate = tokens ->
                generator.tokens(prompt, Decoding.greedy(tokens).pastTheEnd()).toArray();
        Contender.serve(
                Map.of(
                        "load",
                        () -> load(core, args[0], options),
                        "first",
                        () -> generate.apply(1),
                        "all",
                        () -> generate.apply(count)),
                () -> Map.of("tokens", NdArray.wrap(generate.apply(count), count)));
    }

    /// With the tokenizer, which the peer loads too.
    private static Generator load(Core core, String folder, CompileOptions options) {
        var generator = Generator.open(core, folder, "CPU", options);
        generator.tokenizer();
        return generator;
    }
}
