package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.runtime.Models.op;
import static dev.ovdsl.runtime.Models.runningTotal;
import static dev.ovdsl.runtime.Models.vector;
import static dev.ovdsl.runtime.Models.x;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call that fails inside the device leaves no trace in other calls. */
@Timeout(120)
class RecoveryTest {
    @AutoClose
    private final Core core = Core.create();

    @ParameterizedTest
    @ValueSource(strings = {"CPU", "AUTO:CPU", "HETERO:CPU"})
    void aGoodCallAfterABadOneIsRight(String device) {
        try (var compiled = core.compile(runningSums(), device);
                var request = compiled.newRequest()) {
            core.close();
            List<Function<Map<String, NdArray>, Map<String, NdArray>>> ways = List.of(
                    compiled::run,
                    request::run,
                    inputs -> request.runInPlace(inputs, Map.of()),
                    inputs -> compiled.runAsync(inputs).join());
            for (var bad : ways) {
                for (var good : ways) {
                    assertThat(good.apply(ones(2, 2)).get("y")).isEqualTo(vector(2, 4));
                    assertThatThrownBy(() -> bad.apply(ones(5, 3))).hasMessageContaining("Add");
                    assertThat(good.apply(ones(2, 1)).get("y")).isEqualTo(vector(2, 3));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void goodCallsBesideBadOnesAreRight(int streams) {
        try (var compiled = core.compile(runningSums(), "CPU", options -> options.streams(streams))) {
            SoakTest.inThreads(4, thread -> {
                for (int call = 0; call < (thread == 0 ? 20 : 500); call++) {
                    if (thread == 0) {
                        assertThatThrownBy(() -> compiled.run(ones(5, 3))).isInstanceOf(DeviceException.class);
                    } else {
                        assertThat(compiled.run(ones(2, 1 + call % 2)).get("y")).isEqualTo(vector(2, 3 + call % 2));
                    }
                }
            });
        }
    }

    @Test
    void aRequestIsToldThatItsStateIsLost() {
        try (var compiled = core.compile(runningTotal(), "CPU");
                var started = compiled.newRequest();
                var unused = compiled.newRequest()) {
            started.run(x(1, 1));
            assertThatThrownBy(() -> compiled.run(x(1, 2, 3))).isInstanceOf(DeviceException.class);
            assertThat(unused.run(x(5, 6)).get("total")).isEqualTo(vector(5, 6));
            assertThatIllegalStateException()
                    .isThrownBy(() -> started.run(x(1, 1)))
                    .withMessageContaining("reset()");
            started.reset();
            assertThat(started.run(x(1, 1)).get("total")).isEqualTo(vector(1, 1));
        }
    }

    private static Model runningSums() {
        var g = new ModelBuilder("sums");
        Output a = op("CumSum", g.input("a", F32, Shape.ofRank(1)), 0);
        Output b = op("CumSum", g.input("b", F32, Shape.ofRank(1)), 0);
        return g.output("y", op("Add", a, b)).build();
    }

    private static Map<String, NdArray> ones(int a, int b) {
        var ones = new float[Math.max(a, b)];
        Arrays.fill(ones, 1);
        return Map.of("a", vector(Arrays.copyOf(ones, a)), "b", vector(Arrays.copyOf(ones, b)));
    }
}
