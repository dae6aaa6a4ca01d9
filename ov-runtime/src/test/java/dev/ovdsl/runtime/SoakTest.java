package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// Measures how much memory outside the Java heap grows under load, on Linux. With `-Dovdsl.soak` it is the long form.
class SoakTest {
    private static final Path STATUS = Path.of("/proc/self/status");
    private static final long ALLOWED_GROWTH = 16 << 20;
    private static final int PARTS = 10;
    private static final boolean LONG = System.getProperty("ovdsl.soak") != null;

    @Test
    void residentMemoryStaysFlat() {
        assumeTrue(Files.exists(STATUS), "resident memory is read from /proc");
        long calls = growthOfCalls(LONG ? 1_000_000 : 40_000, 32);
        long compiling = growthOfCompiling(LONG ? 2_000 : 100);
        assertThat(calls).isLessThan(ALLOWED_GROWTH);
        assertThat(compiling).isLessThan(ALLOWED_GROWTH);
    }

    /// Calls of changing size: a leaked tensor would cost about 4 KB a call.
    private static long growthOfCalls(int calls, int threads) {
        try (var core = Core.create();
                var compiled = core.compile(Models.increment(F32, "n"), "CPU")) {
            return growth(
                    calls,
                    count -> inThreads(threads, thread -> {
                        for (int i = 0; i < count / threads; i++) {
                            var values = new float[1000 + i % 8];
                            values[0] = thread;
                            NdArray y = compiled.run(Models.x(values)).get("y");
                            assertThat(y.getDouble(0)).isEqualTo(thread + 1);
                        }
                    }));
        }
    }

    /// Rounds of compile, run and close: a leaked model would cost 1 MB a round.
    private static long growthOfCompiling(int rounds) {
        Model model = Models.dense(Models.random(1, 512, 512));
        var inputs = Map.of("x", Models.random(2, 1, 512));
        try (var core = Core.create()) {
            return growth(rounds, count -> {
                for (int i = 0; i < count; i++) {
                    try (var compiled = core.compile(model, "CPU")) {
                        compiled.run(inputs);
                    }
                }
            });
        }
    }

    static void inThreads(int threads, IntConsumer work) {
        try (var pool = Executors.newFixedThreadPool(threads)) {
            IntStream.range(0, threads)
                    .mapToObj(thread -> CompletableFuture.runAsync(() -> work.accept(thread), pool))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    /// A leak shows in every part of the work. The pool of requests and the allocator's arenas grow in a few
    /// steps, whenever more calls than before happen to overlap. Such steps hardly move the median part.
    private static long growth(int count, IntConsumer work) {
        work.accept(count / 4);
        var grown = new long[PARTS];
        for (int part = 0; part < PARTS; part++) {
            long before = residentBytes();
            work.accept(count / PARTS);
            grown[part] = residentBytes() - before;
        }
        System.out.println("Resident bytes gained in each part: " + Arrays.toString(grown));
        Arrays.sort(grown);
        return Math.min(grown[PARTS / 2] * PARTS, Arrays.stream(grown).sum());
    }

    /// The tests' JVM touches its whole heap at the start, so that only native memory can grow.
    private static long residentBytes() {
        try (var lines = Files.lines(STATUS)) {
            String line =
                    lines.filter(l -> l.startsWith("RssAnon:")).findFirst().orElseThrow();
            return Long.parseLong(line.replaceAll("\\D", "")) * 1024;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
