package dev.ovdsl.examples;

import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.U8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Index;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Variable;
import dev.ovdsl.dsl.flow.Flow;
import dev.ovdsl.dsl.layers.Attention;
import dev.ovdsl.dsl.layers.Mask;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.compress.Compression;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.runtime.Core;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small programs that went wrong for users of other graph builders or of OpenVINO itself, with default settings. */
class PitfallsTest {
    private static final Core CORE = Core.create();

    private final Graph g = new Graph("pitfall");
    private final Map<String, NdArray> inputs = new HashMap<>();

    @TempDir
    Path dir;

    @AfterAll
    static void close() {
        CORE.close();
    }

    @Test
    void aNumberTakesTheTypeOfTheTensorItMeets() {
        for (ElementType type : List.of(F16, BF16, F32)) {
            Tensor x = input(floats(1, 3).cast(type));
            assertThat(value(x.mul(0.5))).isEqualTo(floats(0.5f, 1.5f).cast(type));
            assertThat(value(x.rsub(2))).isEqualTo(floats(1, -1).cast(type));
        }
    }

    @Test
    void dividingIntegersGivesFractions() {
        for (ElementType type : List.of(U8, I32, I64)) {
            assertThat(value(input(floats(1, 2).cast(type)).div(2))).isEqualTo(floats(0.5f, 1));
        }
    }

    @Test
    void bareOpsNameTheCastThatMixedTypesNeed() {
        Tensor wide = input(floats(1).cast(F64));
        Tensor narrow = input(floats(1));
        assertThatThrownBy(() -> ArithmeticOps.multiply(wide, narrow))
                .isInstanceOf(OvException.class)
                .hasMessageContainingAll("Multiply", "f64", "f32")
                .hasMessageFindingMatch("(?i)convert|cast");
    }

    @Test
    void floorDivIsJavasForInputsAndConstants() {
        int[] a = {-5, 5, 16777217, -16777219, Integer.MAX_VALUE, Integer.MIN_VALUE};
        int[] b = {2, -2, 1, 3, -7, 41};
        int[] wanted =
                IntStream.range(0, a.length).map(i -> Math.floorDiv(a[i], b[i])).toArray();
        for (ElementType type : List.of(I32, I64)) {
            for (Tensor left : List.of(input(NdArray.of(a).cast(type)), g.constant(a, type))) {
                for (Tensor right : List.of(input(NdArray.of(b).cast(type)), g.constant(b, type))) {
                    assertThat(value(left.floorDiv(right)).toIntArray()).containsExactly(wanted);
                }
            }
        }
    }

    @Test
    void longsThatTheDeviceWouldWrapAreRefused() {
        Tensor sum = input(NdArray.scalar(I64, 5_000_000_000L)).add(input(NdArray.scalar(I64, 3_000_000_000L)));
        assertThatThrownBy(() -> value(sum)).isInstanceOf(OvException.class).hasMessageContaining("\"x0\"");
        Tensor shifted = input(NdArray.scalar(I64, 1)).add(5_000_000_000L).named("shifted");
        assertThatThrownBy(() -> value(shifted)).isInstanceOf(OvException.class).hasMessageContaining("5000000000");
    }

    @Test
    void doublesAreRefusedUnlessF32IsAskedFor() {
        Model model = g.output(
                        "y", input(NdArray.of(new double[] {1000000000.5}, 1)).reshape(1, 1))
                .build();
        assertThatThrownBy(() -> CORE.compile(model, "CPU"))
                .isInstanceOf(OvException.class)
                .hasMessageContaining("f64");
        try (var compiled = CORE.compile(model, "CPU", options -> options.f64AsF32())) {
            assertThat(compiled.run(inputs).get("y").getDouble(0)).isCloseTo(1e9, within(64.0));
        }
    }

    @Test
    void logSumExpNeitherOverflowsNorUnderflows() {
        assertThat(value(input(floats(100, 88, 50)).logSumExp()).getDouble(0)).isCloseTo(100.00001, within(1e-5));
        assertThat(value(input(floats(-500, -500)).logSumExp()).getDouble(0))
                .isCloseTo(Math.log(2) - 500, within(1e-4));
    }

    @Test
    void aFullyMaskedRowAttendsToNothing() {
        Tensor x = input(floats(1, 2, 3, 4).reshape(1, 1, 2, 2));
        NdArray allowed = NdArray.of(new boolean[] {false, true, false, false}, 2, 2);
        for (Tensor mask : List.of(input(allowed), g.constant(allowed))) {
            assertThat(value(Attention.attend(x, x, x, Mask.of(mask))).toFloatArray())
                    .containsExactly(new float[] {3, 4, 0, 0}, within(1e-6f));
        }
    }

    @Test
    void aConstantIndexOutOfRangeIsAnErrorAtTheCall() {
        Tensor x = g.input("x", F32, Shape.of(12));
        for (int index : new int[] {12, -13}) {
            assertThatThrownBy(() -> x.gather(index, 0))
                    .isInstanceOf(OvException.class)
                    .hasMessageContaining("" + index);
            assertThatThrownBy(() -> x.get("" + index)).isInstanceOf(OvException.class);
            assertThatThrownBy(() -> x.gatherElements(List.of(0, index), 0)).isInstanceOf(OvException.class);
        }
    }

    @Test
    void anExtremeOfNothingIsAnErrorAtTheCall() {
        Tensor x = g.input("x", F32, Shape.of("n", 0));
        for (UnaryOperator<Tensor> extreme :
                List.<UnaryOperator<Tensor>>of(t -> t.argMax(1), t -> t.argMin(), t -> t.max(1))) {
            assertThatThrownBy(() -> extreme.apply(x))
                    .isInstanceOf(OvException.class)
                    .hasMessageContaining("empty");
        }
    }

    @Test
    void aBlockAtARunTimeOffsetHasAKnownShape() {
        Tensor x = input(floats(0, 1, 2, 3, 4, 5).reshape(1, 2, 3));
        Tensor block = x.get(Index.ellipsis(), Index.block(input(NdArray.scalar(I32, 1)), 2));
        assertThat(block.shape()).isEqualTo(Shape.of(1, 2, 2));
        assertThat(value(block).toFloatArray()).containsExactly(1, 2, 4, 5);
    }

    @Test
    void aLoopThatMakesNoTripKeepsItsValue() {
        NdArray start = floats(1, 2, 3, 4).reshape(1, 2, 2);
        Tensor x = input(start);
        assertThat(value(Flow.whileLoop(x, _ -> g.constant(false), v -> v.add(1))))
                .isEqualTo(start);
        assertThat(value(Flow.whileLoop(x, v -> v.sum().less(0), v -> v.add(1))))
                .isEqualTo(start);
        assertThat(value(Flow.repeat(0, x, (_, v) -> v.add(1)))).isEqualTo(start);
    }

    @Test
    void stateGrowsFromEmptyAndResets() {
        Variable seen = g.variable("seen", NdArray.allocate(F32, 0), Shape.ofRank(1));
        g.output("seen", seen.assign(seen.read().append(input(floats(7)), 0)));
        try (var compiled = CORE.compile(g.build(), "CPU");
                var request = compiled.newRequest()) {
            assertThat(request.run(inputs).get("seen")).isEqualTo(floats(7));
            assertThat(request.run(inputs).get("seen")).isEqualTo(floats(7, 7));
            request.reset();
            assertThat(request.run(inputs).get("seen")).isEqualTo(floats(7));
        }
    }

    @Test
    void aNameGivenTwiceIsAnErrorAtTheSecond() {
        Tensor x = g.input("x", F32, Shape.of(1));
        assertThatThrownBy(() -> g.input("x", I32, Shape.of(2)))
                .isInstanceOf(OvException.class)
                .hasMessageContaining("\"x\"");
        g.output("y", x.add(1));
        assertThatThrownBy(() -> g.output("y", x.add(2)))
                .isInstanceOf(OvException.class)
                .hasMessageContaining("\"y\"");
    }

    @Test
    void compressionLeavesAScalarThatItWouldDamage() {
        Tensor x = input(floats(1));
        float[] factors = {(float) Math.log(16), 1e-9f, 1e6f};
        for (float factor : factors) {
            g.output("times " + factor, x.mul(factor));
        }
        Ir.write(Compression.f16(g.build()).model(), dir.resolve("model.xml"));
        try (var compiled = CORE.compile(dir.resolve("model.xml"), "CPU")) {
            for (float factor : factors) {
                assertThat(compiled.run(inputs).get("times " + factor)).isEqualTo(floats(factor));
            }
        }
    }

    @Test
    void aWriteThatFailsHalfwayKeepsTheEarlierExport() {
        Path xml = dir.resolve("model.xml");
        Tensor x = input(floats(1));
        Ir.write(g.output("y", x.mul(3)).build(), xml);
        Model unreadable;
        try (var arena = Arena.ofConfined()) {
            unreadable = g.output("z", x.add(NdArray.wrap(F32, arena.allocate(1 << 22), 1 << 20)))
                    .build();
        }
        assertThatThrownBy(() -> Ir.write(unreadable, xml)).hasStackTraceContaining("closed");
        try (var compiled = CORE.compile(xml, "CPU")) {
            assertThat(compiled.run(inputs)).isEqualTo(Map.of("y", floats(3)));
        }
    }

    private Tensor input(NdArray value) {
        String name = "x" + inputs.size();
        inputs.put(name, value);
        return g.input(name, value.type(), value.shape());
    }

    private NdArray value(Tensor result) {
        return CORE.evaluate(result, inputs);
    }

    private static NdArray floats(float... values) {
        return NdArray.of(values, values.length);
    }
}
