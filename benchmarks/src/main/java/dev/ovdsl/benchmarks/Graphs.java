package dev.ovdsl.benchmarks;

import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;

/// Builds, writes and reads a [Chain]. Arguments: a file with `x`, `w` and `c`, the number of blocks, the XML to write.
public final class Graphs {
    /// The length of the chain whose values are compared. A long one overflows.
    public static final int CHECKED_BLOCKS = 8;

    private Graphs() {}

    static void main(String[] args) throws Exception {
        var given = Weights.open(Path.of(args[0]));
        var chain = new Chain(given.array("w"), given.array("c"));
        int blocks = Integer.parseInt(args[1]);
        Path xml = Path.of(args[2]);
        Model model = chain.tensors(blocks);
        Ir.write(model, xml);

        Map<String, IntFunction<Model>> ways =
                Map.of("build", chain::tensors, "typed", chain::typed, "named", chain::byName);
        var works = new HashMap<String, Callable<?>>();
        ways.forEach((way, build) -> works.put(way, () -> build.apply(blocks)));
        works.put("read", () -> Ir.read(xml));
        works.put("write", () -> {
            Ir.write(model, xml);
            return xml;
        });
        Contender.serve(works, () -> {
            var results = new HashMap<String, NdArray>();
            results.put("heap", NdArray.scalar(I64, retainedBytes(chain, blocks)));
            results.put("read", products(Ir.read(xml)));
            ways.forEach((way, build) -> {
                results.put(way, products(build.apply(blocks)));
                results.put(way + " values", values(build.apply(CHECKED_BLOCKS), given.array("x")));
            });
            return results;
        });
    }

    private static NdArray products(Model model) {
        return NdArray.scalar(
                I64,
                model.nodes().stream()
                        .filter(node -> node.type().name().equals("MatMul"))
                        .count());
    }

    private static NdArray values(Model model, NdArray x) {
        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            return Objects.requireNonNull(compiled.run(Map.of("x", x)).get("y"));
        }
    }

    private static long retainedBytes(Chain chain, int blocks) {
        long before = liveBytes();
        Model model = chain.tensors(blocks);
        try {
            return liveBytes() - before;
        } finally {
            Reference.reachabilityFence(model);
        }
    }

    private static long liveBytes() {
        var memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
