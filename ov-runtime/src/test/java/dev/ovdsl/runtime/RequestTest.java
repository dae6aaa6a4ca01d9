package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.matrix.MatrixOps.einsum;
import static dev.ovdsl.runtime.Models.*;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTest {
    @AutoClose
    static Core core = Core.create();

    @ParameterizedTest
    @ValueSource(strings = {"2", "n"})
    void aRequestWorksInTheCallersMemoryAndThenInItsOwn(String size) {
        try (var compiled = core.compile(increment(F32, size), "CPU");
                var request = compiled.newRequest()) {
            try (var arena = Arena.ofConfined()) {
                NdArray x = inArena(arena, 1, 2);
                NdArray y = inArena(arena, 0, 0);
                request.runInPlace(Map.of("x", x), Map.of("y", y));
                assertThat(y).isEqualTo(vector(2, 3));
                x.bytes().setAtIndex(JAVA_FLOAT, 0, 10);
                assertThat(request.runInPlace(Map.of("x", x), Map.of("y", y)).get("y"))
                        .isEqualTo(vector(11, 3));
                assertThat(request.run(x(7, 8)).get("y")).isEqualTo(vector(8, 9));
                assertThat(y).isEqualTo(vector(11, 3));
                assertThat(request.runInPlace(Map.of("x", x), Map.of()).get("y"))
                        .isEqualTo(y);
            }
            assertThat(request.runInPlace(x(0, 0), Map.of()).get("y")).isEqualTo(vector(1, 1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "n"})
    void anOutputThatThePluginReducesToAnInputHasItsValues(String size) {
        var g = new ModelBuilder("nothing");
        g.output("y", einsum(List.of(g.input("x", F32, Shape.of(size))), "a->a"));
        try (var compiled = core.compile(g.build(), "CPU");
                var request = compiled.newRequest();
                var arena = Arena.ofConfined()) {
            assertThat(request.run(x(1, 2)).get("y")).isEqualTo(vector(1, 2));
            NdArray y = inArena(arena, 0, 0);
            request.runInPlace(Map.of("x", inArena(arena, 3, 4)), Map.of("y", y));
            assertThat(y).isEqualTo(vector(3, 4));
            assertThat(request.run(x(5, 6)).get("y")).isEqualTo(vector(5, 6));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void anOutputThatIsAnInputMayBeEmptyOnSomeCalls(int first) {
        var g = new ModelBuilder("nothing");
        g.output("y", einsum(List.of(g.input("x", F32, Shape.of("n"))), "a->a"));
        float[][] calls = {{}, {1, 2}, {}, {3}, {4, 5, 6}, {}, {7}};
        for (var model : List.of(identity(F32, "n"), identity(F32, "..4"), g.build())) {
            try (var compiled = core.compile(model, "CPU");
                    var request = compiled.newRequest();
                    var arena = Arena.ofConfined()) {
                var buffers = Map.of("y", inArena(arena, 0, 0, 0));
                for (int i = first; i < calls.length; i++) {
                    assertThat(request.runInPlace(Map.of("x", inArena(arena, calls[i])), buffers))
                            .containsEntry("y", vector(calls[i]));
                    assertThat(request.runInPlace(x(calls[i]), buffers)).containsEntry("y", vector(calls[i]));
                    assertThat(request.run(x(calls[i]))).containsEntry("y", vector(calls[i]));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"CPU", "AUTO:CPU"})
    void aFailureIsReportedWithOneThreadToo(String device) {
        try (var compiled = core.compile(sum(Shape.ofRank(1), Shape.ofRank(1)), device, o -> o.threads(1));
                var request = compiled.newRequest();
                var arena = Arena.ofShared()) {
            var unequal = Map.of("a", inArena(arena, 1, 2), "b", inArena(arena, 1, 2, 3));
            assertThatThrownBy(() -> compiled.run(unequal)).isInstanceOf(DeviceException.class);
            assertThatThrownBy(() -> request.run(unequal)).isInstanceOf(DeviceException.class);
            assertThatThrownBy(() -> request.runInPlace(unequal, Map.of())).isInstanceOf(DeviceException.class);
            var equal = Map.of("a", inArena(arena, 1, 2), "b", inArena(arena, 3, 4));
            assertThat(request.runInPlace(equal, Map.of("sum", inArena(arena, 0, 0))))
                    .containsEntry("sum", vector(4, 6));
        }
    }

    @Test
    void aBufferIsTheLargestResultToExpect() {
        try (var compiled = core.compile(increment(F32, "n"), "CPU");
                var request = compiled.newRequest();
                var arena = Arena.ofConfined()) {
            NdArray guarded = inArena(arena, 0, 0, 0, -1);
            var buffers = Map.of("y", guarded.slice(0, 3));
            assertThat(request.runInPlace(x(1), buffers).get("y")).isEqualTo(vector(2));
            assertThat(request.runInPlace(x(1, 2, 3), buffers).get("y")).isEqualTo(vector(2, 3, 4));
            assertThatThrownBy(() -> request.runInPlace(x(1, 2, 3, 4), buffers)).isInstanceOf(DeviceException.class);
            assertThat(guarded.getDouble(3)).isEqualTo(-1);
            assertThat(request.run(x(1, 2, 3, 4)).get("y")).isEqualTo(vector(2, 3, 4, 5));
        }
    }

    @Test
    void unusableBuffersAreRefused() {
        try (var compiled = core.compile(increment(F32, 2), "CPU");
                var request = compiled.newRequest()) {
            var arena = Arena.ofShared();
            NdArray lent = inArena(arena, 1, 2);
            NdArray readOnly = NdArray.wrap(F32, lent.bytes().asReadOnly(), 2);
            assertThatThrownBy(() -> request.runInPlace(x(1, 2), Map.of("y", vector(0, 0))))
                    .hasMessageContaining("native");
            assertThatThrownBy(() -> request.runInPlace(x(1, 2), Map.of("y", readOnly)))
                    .hasMessageContaining("writable");
            assertThatThrownBy(() -> request.runInPlace(x(1, 2), Map.of("z", lent)))
                    .hasMessageContaining("no output");
            assertThatThrownBy(() -> request.runInPlace(Map.of("x", lent), Map.of("y", lent)))
                    .hasMessageContaining("overlaps");
            request.runInPlace(Map.of("x", lent), Map.of());
            arena.close();
            assertThatIllegalStateException().isThrownBy(() -> request.runInPlace(Map.of("x", lent), Map.of()));
        }
    }

    private static NdArray inArena(Arena arena, float... values) {
        return NdArray.wrap(F32, arena.allocateFrom(JAVA_FLOAT, values), values.length);
    }
}
