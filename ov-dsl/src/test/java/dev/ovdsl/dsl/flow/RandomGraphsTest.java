package dev.ovdsl.dsl.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.edit.Sizes;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.pass.Passes;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RandomGraphsTest {
    static LongStream seeds() {
        // On the last four, the CPU once lost the result of a branch.
        return LongStream.concat(
                LongStream.range(0, Long.getLong("ovdsl.graphs", 12)), LongStream.of(67, 176, 200, 204));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void passesFilesAndFixedSizesKeepTheResults(long seed, @TempDir Path dir) {
        Model raw = RandomGraph.of(seed);
        Model simple = Passes.simplify(raw);
        assertThat(simple.nodes()).hasSizeLessThan(raw.nodes().size());
        Ir.write(simple, dir.resolve("m.xml"));

        var random = new Random(seed);
        int n = 1 + (int) (seed % 3);
        int m = 1 + (int) (seed % 4);
        Map<String, NdArray> inputs = Map.of("a", halves(random, n, 2, 2), "b", halves(random, m, n));
        Model fixed = Sizes.fix(simple, Map.of("n", n, "m", m));
        assertThat(fixed.nodes()).allMatch(node -> node.output().shape().isStatic());
        try (var core = Core.create()) {
            Map<String, NdArray> expected = core.compile(raw, "CPU").run(inputs);
            Map.of("simplified", simple, "read", Ir.read(dir.resolve("m.xml")), "fixed", fixed)
                    .forEach((how, model) -> core.compile(model, "CPU")
                            .run(inputs)
                            .forEach((name, actual) -> {
                                assertThat(actual.shape())
                                        .as(how + " " + name)
                                        .isEqualTo(expected.get(name).shape());
                                assertThat(actual.toFloatArray())
                                        .as(how + " " + name)
                                        .containsExactly(expected.get(name).toFloatArray(), within(0f));
                            }));
        }
    }

    private static NdArray halves(Random random, long... shape) {
        var values = new float[(int) LongStream.of(shape).reduce(1, Math::multiplyExact)];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextInt(-12, 13) / 2f;
        }
        return NdArray.of(values, shape);
    }
}
