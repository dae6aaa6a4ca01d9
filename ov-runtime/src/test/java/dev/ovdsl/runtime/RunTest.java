package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.*;
import static dev.ovdsl.runtime.Models.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RunTest {
    @AutoClose
    static Core core = Core.create();

    @Test
    void resultsOutliveLaterCallsAndTheModel() {
        NdArray first;
        try (var compiled = core.compile(increment(F32, 2), "CPU")) {
            first = compiled.run(x(1, 2)).get("y");
            assertThat(compiled.run(x(5, 6)).get("y")).isEqualTo(vector(6, 7));
        }
        assertThat(first).isEqualTo(vector(2, 3));
    }

    @Test
    void sizesMayGrowShrinkAndBeZero() {
        try (var compiled = core.compile(increment(F32, "n"), "CPU")) {
            for (int size : new int[] {3, 5000, 0, 1, 1, 3}) {
                var ones = new float[size];
                Arrays.fill(ones, 1);
                assertThat(compiled.run(x(new float[size])).get("y")).isEqualTo(vector(ones));
            }
        }
    }

    @Test
    void scalarsGoInAndOut() {
        try (var compiled = core.compile(increment(I32), "CPU");
                var request = compiled.newRequest()) {
            assertThat(request.run(Map.of("x", NdArray.scalar(I32, 41)))).containsEntry("y", NdArray.scalar(I32, 42));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BOOLEAN", "BF16", "F16", "F32", "I8", "I16", "I32", "I64", "U8", "U16", "U32", "U64"})
    void everyCommonTypePassesThrough(ElementType type) {
        NdArray values = NdArray.of(type, new long[] {1, 0, 1}, 3);
        try (var compiled = core.compile(identity(type, 3), "CPU")) {
            assertThat(compiled.run(Map.of("x", values))).containsExactly(Map.entry("y", values));
        }
    }

    @Test
    void stringsGoInAndOut() {
        var g = new ModelBuilder("strings");
        g.output("x", g.input("x", STRING, Shape.of("n", 2)));
        try (var compiled = core.compile(g.build(), "CPU")) {
            for (NdArray texts : new NdArray[] {
                NdArray.of(new String[] {"", "naïve 日本", "long ".repeat(100), "x"}, 2, 2),
                NdArray.of(new String[] {"", ""}, 1, 2),
                NdArray.of(new String[0], 0, 2)
            }) {
                assertThat(compiled.run(Map.of("x", texts)).get("x")).isEqualTo(texts);
            }
            assertThatThrownBy(() -> compiled.run(Map.of("x", NdArray.of(new String[] {"a\0b", ""}, 1, 2))))
                    .hasMessageContaining("NUL");
        }
    }

    @Test
    void outputsKeepTheirNamesAndOrder() {
        var g = new ModelBuilder("ports");
        Output x = g.input("x", F32, Shape.of("n"));
        Output y = op("Add", x, 1);
        try (var compiled =
                core.compile(g.output("z", y).output("a", y).output("same", x).build(), "CPU")) {
            assertThat(compiled.run(x(1, 2)))
                    .containsExactly(
                            Map.entry("z", vector(2, 3)),
                            Map.entry("a", vector(2, 3)),
                            Map.entry("same", vector(1, 2)));
            assertThat(compiled.inputs()).containsExactly(new PortInfo("x", F32, Shape.of("n")));
        }
    }

    @Test
    void inputsThatDoNotFitAreNamed() {
        try (var compiled = core.compile(sum(Shape.of("n=1..3"), Shape.of("n")), "CPU")) {
            NdArray two = vector(1, 2);
            refuses(compiled, Map.of("a", two), "Input \"b\" is missing");
            refuses(compiled, Map.of("a", two, "B", two), "no input \"B\"");
            refuses(compiled, Map.of("a", two, "b", two, "c", two), "no input \"c\"");
            refuses(compiled, Map.of("a", two, "b", two.cast(I32)), "\"b\" must be f32[n], but is i32[2]");
            refuses(compiled, Map.of("a", two, "b", two.reshape(1, 2)), "but is f32[1, 2]");
            refuses(compiled, Map.of("a", vector(1, 2, 3, 4), "b", two), "must be f32[n=1..3]");
            refuses(
                    compiled,
                    Map.of("a", two, "b", vector(1)),
                    "\"n\" is 2 in input \"a\" (axis 0) but 1 in input \"b\"");
            refuses(compiled, null, "null");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"I64", "U64", "U32"})
    void integersThatWouldWrapAreRefused(ElementType type) {
        try (var compiled = core.compile(identity(type, 2), "CPU")) {
            NdArray largest = NdArray.of(type, new long[] {0, Integer.MAX_VALUE}, 2);
            assertThat(compiled.run(Map.of("x", largest)).get("y")).isEqualTo(largest);
            refuses(
                    compiled,
                    Map.of("x", NdArray.of(type, new long[] {0, 3_000_000_000L}, 2)),
                    "\"x\" holds 3000000000");
        }
    }

    @Test
    void aFailedCallSaysWhyAndTheNextWorks() {
        try (var compiled = core.compile(sum(Shape.of(-1), Shape.of(-1)), "CPU")) {
            assertThatThrownBy(() -> compiled.run(Map.of("a", vector(1, 2), "b", vector(1, 2, 3))))
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContaining("Add")
                    .hasMessageNotContaining(".cpp");
            assertThat(compiled.run(Map.of("a", vector(1, 2), "b", vector(3))).get("sum"))
                    .isEqualTo(vector(4, 5));
        }
    }

    @Test
    void anyValueCanBeEvaluated() {
        var g = new ModelBuilder("unfinished");
        Output x = g.input("x", F32, Shape.of("n"));
        g.input("unused", F32, Shape.of(1));
        var inputs = Map.of("x", vector(1, 2), "unused", vector(0));
        assertThat(core.evaluate(op("Multiply", x, x), inputs)).isEqualTo(vector(1, 4));
        assertThat(core.evaluate(x, x(7))).isEqualTo(vector(7));
        assertThat(core.evaluate(op("Add", vector(1, 2), 1), Map.of())).isEqualTo(vector(2, 3));
        assertThatThrownBy(() -> core.evaluate(x, Map.of())).hasMessageContaining("\"x\" is missing");
    }

    private static void refuses(CompiledModel compiled, Map<String, NdArray> inputs, String message) {
        assertThatThrownBy(() -> compiled.run(inputs))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
