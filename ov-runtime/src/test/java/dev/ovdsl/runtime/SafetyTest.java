package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.runtime.Models.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Collections2;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Shape;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class SafetyTest {
    @ParameterizedTest
    @ValueSource(strings = {"CPU", "AUTO:CPU", "HETERO:CPU"})
    void closingInAnyOrderAndTwiceIsSafe(String device) throws Exception {
        for (List<Integer> order : Collections2.permutations(List.of(0, 1, 2))) {
            var core = Core.create();
            var compiled = core.compile(increment(F32, 1), device);
            var request = compiled.newRequest();
            List<AutoCloseable> owners = List.of(core, compiled, request);
            List<Runnable> uses = List.of(core::devices, () -> compiled.run(x(1)), () -> request.run(x(1)));
            for (int next : order) {
                owners.get(next).close();
                owners.get(next).close();
                assertThatIllegalStateException()
                        .isThrownBy(uses.get(next)::run)
                        .withMessageContaining("closed");
                if (order.indexOf(next) < order.indexOf(1)) {
                    assertThat(compiled.run(x(1)).get("y")).isEqualTo(vector(2));
                }
            }
        }
    }

    @Test
    void closingDuringCallsLetsThemFinishOrThrow() {
        for (int round = 0; round < 20; round++) {
            var core = Core.create();
            var compiled = core.compile(increment(F32, "n"), "CPU");
            var shared = compiled.newRequest();
            var running = new CountDownLatch(4);
            SoakTest.inThreads(5, thread -> {
                if (thread == 4) {
                    Uninterruptibles.awaitUninterruptibly(running);
                    core.close();
                    compiled.close();
                    shared.close();
                    return;
                }
                assertThatIllegalStateException().isThrownBy(() -> {
                    while (true) {
                        running.countDown();
                        var results = thread < 2 ? compiled.run(x(thread)) : shared.run(x(thread));
                        assertThat(results.get("y")).isEqualTo(vector(thread + 1));
                    }
                });
            });
        }
    }

    @Test
    void closingDuringACallWithStringsIsSafe() {
        var g = new ModelBuilder("strings");
        g.output("x", g.input("x", STRING, Shape.of(1)));
        var inputs = Map.of("x", NdArray.of(new String[] {"text ".repeat(100_000)}, 1));
        try (var core = Core.create()) {
            for (int round = 0; round < 10; round++) {
                var compiled = core.compile(g.build(), "CPU");
                SoakTest.inThreads(
                        4,
                        thread -> assertThatIllegalStateException().isThrownBy(() -> {
                            while (true) {
                                assertThat(compiled.run(inputs)).isEqualTo(inputs);
                                if (thread == 0) {
                                    compiled.close();
                                }
                            }
                        }));
            }
        }
    }

    @Test
    void lentMemoryCannotBeFreedUnderACall() {
        try (var core = Core.create();
                var compiled = core.compile(increment(F32, 1 << 23), "CPU");
                var request = compiled.newRequest()) {
            var arena = Arena.ofShared();
            var inputs = Map.of("x", NdArray.wrap(F32, arena.allocate(1 << 25, 64), 1 << 23));
            var buffers = Map.of("y", NdArray.wrap(F32, Arena.ofAuto().allocate(1 << 25, 64), 1 << 23));
            request.runInPlace(inputs, buffers);
            SoakTest.inThreads(2, thread -> {
                while (arena.scope().isAlive()) {
                    try {
                        if (thread == 0) {
                            request.runInPlace(inputs, buffers);
                        }
                        LockSupport.parkNanos(thread == 0 ? 100_000 : 3_000_000);
                        if (thread == 1) {
                            arena.close();
                        }
                    } catch (IllegalStateException _) {
                        // Either the arena was in use, or it has just been closed.
                    }
                }
            });
            assertThat(buffers.get("y").getDouble((1 << 23) - 1)).isEqualTo(1);
        }
    }

    @Test
    void droppedHandlesAreFreed() throws InterruptedException {
        int before = Handle.live();
        var compiled = Core.create().compile(increment(F32, 1), "CPU");
        compiled.newRequest().run(x(1));
        compiled.run(x(1));
        compiled = null;
        for (int i = 0; i < 500 && Handle.live() > before; i++) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(Handle.live()).isLessThanOrEqualTo(before);
    }

    @Test
    void concurrentFailuresKeepTheirOwnMessages() {
        try (var core = Core.create()) {
            SoakTest.inThreads(8, thread -> {
                var g = new ModelBuilder("fails");
                var operands = List.of(g.input("a", F32, Shape.of(2)), g.input("b", I32, Shape.of(1)));
                g.output(
                        "y",
                        Opset.call("GatherElements", operands, Map.of("axis", 0, "name", "pick of thread " + thread))
                                .getFirst());
                try (var compiled = core.compile(g.build(), "CPU")) {
                    for (int i = 0; i < 200; i++) {
                        assertThatThrownBy(() -> compiled.run(Map.of(
                                        "a",
                                        vector(1, 2),
                                        "b",
                                        NdArray.scalar(I32, 2).reshape(1))))
                                .hasMessageContaining("pick of thread " + thread);
                    }
                }
            });
        }
    }
}
