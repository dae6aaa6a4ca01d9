package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.runtime.Models.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.Shape;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AsyncTest {
    @AutoClose
    static Core core = Core.create();

    @Test
    void everyFutureGetsItsOwnResult() {
        try (var compiled = core.compile(increment(F32, 1), "CPU", CompileOptions::throughput)) {
            var futures = IntStream.range(0, 200)
                    .mapToObj(i -> compiled.runAsync(x(i)))
                    .toList();
            for (int i = 0; i < futures.size(); i++) {
                assertThat(futures.get(i).join().get("y")).isEqualTo(vector(i + 1));
            }
        }
    }

    @Test
    void aStageMayWaitForAnotherCall() {
        try (var compiled = core.compile(increment(F32, 1), "CPU")) {
            var futures = IntStream.range(0, 8)
                    .mapToObj(_ -> compiled.runAsync(x(0))
                            .thenApply(out ->
                                    compiled.runAsync(Map.of("x", out.get("y"))).join()))
                    .toList();
            assertThat(futures)
                    .allSatisfy(future -> assertThat(future.join().get("y")).isEqualTo(vector(2)));
        }
    }

    @Test
    void aFailureCompletesTheFuture() {
        try (var compiled = core.compile(sum(Shape.of(-1), Shape.of(-1)), "CPU")) {
            var future = compiled.runAsync(Map.of("a", vector(1, 2), "b", vector(1, 2, 3)));
            assertThatThrownBy(future::join)
                    .cause()
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContaining("Add");
        }
    }

    @Test
    void cancellingLeavesOtherCallsAlone() {
        var inputs = Map.of("x", random(1, 128, 256));
        try (var compiled = core.compile(dense(random(2, 256, 256)), "CPU")) {
            var expected = compiled.run(inputs);
            for (int round = 0; round < 50; round++) {
                var doomed = compiled.runAsync(inputs);
                var kept = compiled.runAsync(inputs);
                if (round % 2 == 0) {
                    compiled.run(inputs);
                }
                assertThat(doomed.cancel(true)).isEqualTo(doomed.isCancelled());
                assertThat(kept.join()).isEqualTo(expected);
            }
        }
    }

    @Test
    void closingSettlesEveryFuture() {
        var compiled = core.compile(increment(F32, 1), "CPU");
        var futures =
                IntStream.range(0, 500).mapToObj(_ -> compiled.runAsync(x(1))).toList();
        compiled.close();
        for (var future : futures) {
            assertThat(future.handle((out, error) -> error == null
                                    ? out.get("y").equals(vector(2))
                                    : error instanceof IllegalStateException)
                            .join())
                    .isTrue();
        }
    }
}
