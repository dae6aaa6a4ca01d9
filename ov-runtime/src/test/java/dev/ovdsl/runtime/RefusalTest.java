package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.runtime.Models.convert;
import static dev.ovdsl.runtime.Models.op;
import static dev.ovdsl.runtime.Models.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.control.ControlOps;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.control.Variables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What the CPU would get wrong is refused by name, and the nearest form that it gets right still runs.
class RefusalTest {
    private static final Core CORE = Core.create();
    private static final long BIG = 1L << 40;

    private final ModelBuilder graph = new ModelBuilder("trap");
    private final Map<String, NdArray> inputs = new HashMap<>();

    @AfterAll
    static void close() {
        CORE.close();
    }

    @Test
    void aWideConstantInArithmeticOrInAnOutput() {
        Output x = input(NdArray.of(new long[] {5, -7}));
        refused(culprit("Add", Map.of(), x, BIG), "1099511627776");
        refused(culprit("Multiply", Map.of(), op("Gather", new long[] {1, BIG}, x, 0), x), "1099511627776");
        refused(culprit("Add", Map.of(), x, op("Multiply", 1L << 20, 1L << 20)), "10995116");
        assertThatThrownBy(() -> value(op("Maximum", x, BIG))).hasMessageContainingAll("output", "1099511627776");
    }

    @Test
    void butNotAsALimit() {
        Output x = input(NdArray.of(new long[] {5, -7}, 1, 2));
        Output stop =
                call("Concat", Map.of("axis", 0), input(NdArray.of(new long[] {1}, 1)), new long[] {Long.MAX_VALUE});
        assertThat(value(op("Slice", x, new long[] {0, 1}, stop, new long[] {1, 1}))
                        .toLongArray())
                .containsExactly(-7);
        assertThat(value(op("Minimum", x, BIG)).toLongArray()).containsExactly(5, -7);
        assertThat(value(op("Less", x, BIG)).toBooleanArray()).containsExactly(true, true);
        assertThat(value(op("Add", x, op("Subtract", BIG + 1, BIG))).toLongArray())
                .containsExactly(6, -6);
    }

    @Test
    void norWhatIsFoldedAndStillFits() {
        long[] ends = {Integer.MIN_VALUE, Integer.MAX_VALUE};
        assertThat(value(op("CumSum", new long[] {1, 2}, 0)).toLongArray()).containsExactly(1, 3);
        assertThat(value(op("Add", new long[200][2], ends)).toLongArray()).startsWith(ends);
        assertThatThrownBy(() -> value(op("Add", op("Subtract", new long[200][2], 1), ends)))
                .hasMessageContaining("-2147483649");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Mod", "FloorMod", "Divide"})
    void aDivisorThatFoldsToZero(String division) {
        refused(culprit(division, Map.of(), 6, convert(op("Sqrt", 0.25f), "i32")), "zero");
        assertThat(value(op(division, 6, convert(op("Sqrt", 16f), "i32"))).getLong(0))
                .isEqualTo(division.equals("Divide") ? 1 : 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Mod", "Divide"})
    void theLowestIntegerFoldedOverMinusOne(String division) {
        refused(culprit(division, Map.of(), Integer.MIN_VALUE, -1), "lowest");
    }

    @Test
    void sliceScatterWithRunTimeLimitsOnStaticShapes() {
        Output one = input(NdArray.of(new long[] {1}, 1));
        Output data = input(vector(1, 2, 3, 4));
        refused(culprit("SliceScatter", Map.of(), data, vector(8, 9), one, new long[] {3}, one), "limits");
        refused(culprit("SliceScatter", Map.of(), data, vector(8, 9), one, new long[] {3}, new long[] {1}), "limits");
        Output open = input(vector(1, 2, 3, 4), Shape.ofRank(1));
        assertThat(value(op("SliceScatter", open, vector(8, 9), one, new long[] {3}, one)))
                .isEqualTo(vector(1, 8, 9, 4));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Subtract",
                "Divide",
                "Mod",
                "Equal",
                "Less",
                "Greater",
                "BitwiseAnd",
                "BitwiseLeftShift",
                "BitwiseRightShift"
            })
    void aPdpdAxisThatIsIgnored(String name) {
        Output a = input(NdArray.of(new int[] {9, 2, 3, 7}, 2, 2));
        Output b = input(NdArray.of(new int[] {2, 5}));
        refused(culprit(name, pdpd(0), a, b), "pdpd");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Add", "Multiply", "FloorMod", "Power", "Maximum", "Minimum"})
    void butNotOneThatIsHeeded(String name) {
        Output a = input(NdArray.of(new float[] {9, 3, 4, 7}, 2, 2));
        Output b = input(vector(2, 5));
        assertThat(value(call(name, pdpd(0), a, b))).isEqualTo(value(op(name, a, op("Unsqueeze", b, 1))));
    }

    @Test
    void antialiasWhenShrinking() {
        Output image = input(NdArray.of(new float[] {0, 4, 0, 4}, 1, 1, 1, 4));
        Map<String, Object> smooth = Map.of("mode", "linear", "shape_calculation_mode", "sizes", "antialias", true);
        refused(culprit("Interpolate", smooth, image, new long[] {1, 2}, new long[] {2, 3}), "antialias");
        assertThat(value(call("Interpolate", smooth, image, new long[] {1, 8}, new long[] {2, 3}))
                        .size())
                .isEqualTo(8);
    }

    @Test
    void stateThatIsStoredAsItCame() {
        Output x = input(vector(1, 2));
        Output state = Variables.readValue(null, "v", F32, Shape.of(2));
        for (Object stored : List.of(x, op("Identity", x), vector(5, 6))) {
            Node sink = culprit("Assign", Map.of("variable_id", "v"), stored).node();
            Model model = Model.of("m", graph.inputs(), List.of(new Model.Port("y", state)), List.of(sink), List.of());
            assertThatThrownBy(() -> CORE.compile(model, "CPU")).hasMessageContaining("Assign \"culprit\"");
        }
    }

    @Test
    void stateThatIsNeverStoredOrStoredWithAStaticShape() {
        Output next = op("Relu", input(vector(1, 2)));
        var outputs = List.of(new Model.Port("y", Variables.readValue(vector(7), "v", F32, Shape.ofRank(1))));
        Model unstored = Model.of("m", graph.inputs(), outputs, List.of(), List.of());
        assertThatThrownBy(() -> CORE.compile(unstored, "CPU")).hasMessageContainingAll("ReadValue", "no Assign");
        Node sink = culprit("Assign", Map.of("variable_id", "v"), next).node();
        Model stored = Model.of("m", graph.inputs(), outputs, List.of(sink), List.of());
        assertThatThrownBy(() -> CORE.compile(stored, "CPU")).hasMessageContainingAll("culprit", "static shape");
    }

    @Test
    void aCarriedValueThatIsHandedOnAfterItChanged() {
        refused(pairLoop((a, b) -> List.of(b, a)), "overwrites");
        refused(pairLoop((a, b) -> List.of(op("Add", a, b), op("Identity", a))), "overwrites");
        assertThat(value(pairLoop((a, b) -> List.of(b, op("Add", a, b))))).isEqualTo(vector(21));
        assertThat(value(pairLoop((a, _) -> List.of(a, a)))).isEqualTo(vector(1));
    }

    @Test
    void cuttingStrings() {
        Output strings = input(NdArray.of(new String[] {"a", "b"}));
        refused(culprit("Slice", Map.of(), strings, new long[] {0}, new long[] {1}, new long[] {1}), "strings");
        refused(culprit("Split", Map.of("num_splits", 2), strings, 0), "strings");
    }

    @Test
    void formsThatThePluginFailsOnWithoutAName() {
        Output x = input(NdArray.of(new float[] {1, 5, 7, 2}, 1, 1, 4));
        refused(culprit("AdaptiveMaxPool", Map.of("index_element_type", "i64"), x, new long[] {2}), "i32");
        refused(culprit("RDFT", Map.of(), x, new long[] {2}, new long[] {-1}), "-1");
    }

    @Test
    void aBinaryConvolutionOfFewChannels() {
        Map<String, Object> window = Map.of(
                "strides",
                List.of(1, 1),
                "dilations",
                List.of(1, 1),
                "pads_begin",
                List.of(0, 0),
                "pads_end",
                List.of(0, 0));
        Output image = input(NdArray.allocate(F32, 1, 3, 4, 4));
        refused(culprit("BinaryConvolution", window, image, NdArray.allocate(ElementType.U1, 8, 3, 2, 2)), "channels");
    }

    @Test
    void thePluginItselfNamesAnUnknownRankAndARunTimeAxis() {
        Output x = input(NdArray.of(new float[] {1, 2}, 1, 2));
        Output sizes = input(NdArray.of(new long[] {2}, 1), Shape.ofRank(1));
        refused(culprit("Reshape", Map.of("special_zero", false), x, sizes), "rank");
        refused(culprit("Gather", Map.of(), x, new long[] {0}, input(NdArray.scalar(I64, 1))), "axis");
    }

    /// The first value after three trips that start from 1 and 10.
    private Output pairLoop(BiFunction<Output, Output, List<Output>> step) {
        var body = new ModelBuilder("body");
        List<Output> next = step.apply(body.input("a", F32, Shape.of(1)), body.input("b", F32, Shape.of(1)));
        body.output("nextA", next.get(0)).output("nextB", next.get(1));
        body.output("go", Constant.of(NdArray.scalar(BOOLEAN, 1)));
        var ports = new PortMap(
                List.of(new PortMap.Carried(2, 0, 0), new PortMap.Carried(3, 1, 1)), List.of(new PortMap.Last(0)));
        return ControlOps.loop(3, true, List.of(input(vector(1)), input(vector(10))), body.build(), ports, 2)
                .getFirst()
                .node()
                .labelled("culprit")
                .output();
    }

    private static Map<String, Object> pdpd(int axis) {
        return Map.of("auto_broadcast", "pdpd", "auto_broadcast.auto_broadcast_axis", axis);
    }

    private Output input(NdArray value) {
        return input(value, value.shape());
    }

    private Output input(NdArray value, Shape declared) {
        String name = "x" + inputs.size();
        inputs.put(name, value);
        return graph.input(name, value.type(), declared);
    }

    private static Output call(String name, Map<String, Object> attributes, Object... operands) {
        return Opset.call(name, List.of(operands), attributes).getFirst();
    }

    private static Output culprit(String name, Map<String, Object> attributes, Object... operands) {
        return call(name, attributes, operands)
                .node()
                .labelled("culprit")
                .outputs()
                .getFirst();
    }

    private NdArray value(Output result) {
        return CORE.evaluate(result, inputs);
    }

    private void refused(Output result, String cause) {
        assertThatThrownBy(() -> value(result))
                .isInstanceOf(DeviceException.class)
                .hasMessageContainingAll("culprit", cause);
    }
}
