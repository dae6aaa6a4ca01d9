package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I16;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.activation.ActivationOps.sigmoid;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.abs;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.cosh;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.minimum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.negative;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.power;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.sqrt;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.less;
import static dev.ovdsl.ops.opset.control.ControlOps.assign;
import static dev.ovdsl.ops.opset.control.ControlOps.ifOp;
import static dev.ovdsl.ops.opset.control.ControlOps.loop;
import static dev.ovdsl.ops.opset.control.ControlOps.tensorIterator;
import static dev.ovdsl.ops.opset.control.Variables.readValue;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gather;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gatherNd;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.slice;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.stridedSlice;
import static dev.ovdsl.ops.opset.matrix.MatrixOps.matMul;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceMax;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceMin;
import static dev.ovdsl.ops.opset.sequence.SequenceOps.rnnSequence;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.pad;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.roll;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static dev.ovdsl.ops.opset.shape.ShapeOps.transpose;
import static dev.ovdsl.runtime.BareGraph.array;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.control.Slicing;
import dev.ovdsl.ops.opset.sequence.Direction;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.pass.Passes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bare ops that the CPU gets wrong as they are written, and right as {@code compile} hands them over. */
class RespellingTest {
    private final BareGraph g = new BareGraph();

    @Test
    void aStaticZeroBesideRunTimeSizes() {
        NdArray none = NdArray.allocate(I16, 1, 0, 2);
        assertThat(g.value(power(none, g.input(none, "?", "?", "?")))).isEqualTo(none);
        Output rows = cosh(g.input(NdArray.allocate(F32, 0, 1), 0, "?"));
        assertThat(g.value(subtract(g.input(new float[1][2], 1, "?"), rows)).shape())
                .isEqualTo(Shape.of(0, 2));
    }

    @Test
    void aStaticZeroBesideStaticSizes() {
        Output none = add(NdArray.allocate(I32, 0), g.input(1));
        assertThat(g.value(gather(g.input(new float[3][3]), none, 0))).isEqualTo(NdArray.allocate(F32, 0, 3));
        assertThat(g.value(minimum(broadcast(g.input(new int[3][2]), List.of(0, 3, 2)), 4)))
                .isEqualTo(NdArray.allocate(I32, 0, 3, 2));
    }

    @Test
    void arithmeticOnABroadcastThatTurnsOutEmpty() {
        NdArray none = NdArray.allocate(F32, 2, 0);
        assertThat(g.value(subtract(broadcast(1f, shapeOf(g.input(none, "?", "?"))), 3)))
                .isEqualTo(none);
    }

    @Test
    void theOneEntryOfANewAxis() {
        Output column = ShapeOps.unsqueeze(g.input(new float[] {1, 2}, "?"), 1);
        assertThat(g.value(gather(column, new int[] {0}, 1))).isEqualTo(array(new float[][] {{1}, {2}}));
        assertThat(g.value(gather(column, new int[][] {{0}}, 1))).isEqualTo(array(new float[][][] {{{1}}, {{2}}}));
    }

    @Test
    void emptyPartsAddToTheLengthOfAConcat() {
        Output part = g.input(NdArray.allocate(F32, 0, 2), 0, "?");
        assertThat(g.value(concat(List.of(part, NdArray.allocate(F32, 0, 3)), 1))
                        .shape())
                .isEqualTo(Shape.of(0, 5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "?"})
    void aRunTimePadValue(String size) {
        long[] one = {1};
        Output floats = g.input(new float[] {1}, size);
        Output padded = pad(floats, one, one, options -> options.padValue(g.input(7f)));
        assertThat(g.values(List.of(padded), Map.of("x1", 8f))).containsExactly(array(new float[] {8, 1, 8}));
        Output integers = g.input(new int[] {16777217}, size);
        assertThat(g.value(pad(integers, one, one, options -> options.padValue(-16777219))))
                .isEqualTo(array(new int[] {-16777219, 16777217, -16777219}));
        Output truths = g.input(new boolean[] {false}, size);
        assertThat(g.value(pad(truths, one, one, options -> options.padValue(g.input(true)))))
                .isEqualTo(array(new boolean[] {true, false, true}));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSizeOfASliceOfABoundedAxis(boolean strided) {
        Output x = g.input(new float[] {1, 2, 3, 4}, "..8");
        Output stop = g.input(new long[] {3});
        Output part = strided ? stridedSlice(x, List.of(0L), stop) : slice(x, List.of(0L), stop, List.of(1L));
        Output both = concat(List.of(broadcast(1f, shapeOf(x)), broadcast(0f, shapeOf(part))), 0);
        assertThat(g.value(both).toFloatArray()).containsExactly(1, 1, 1, 1, 0, 0, 0);
    }

    @Test
    void anAbsOfSizesOrConstants() {
        Output x = g.input(new float[2], "?");
        assertThat(g.value(abs(concat(List.of(subtract(shapeOf(x), 5), List.of(-4L)), 0)))
                        .toLongArray())
                .containsExactly(3, 4);
        assertThat(g.value(abs(add(new float[] {-3, 4}, 1)))).isEqualTo(array(new float[] {2, 5}));
    }

    @Test
    void aNeutralConstantGivesItsAxesToASize() {
        Output sizes = shapeOf(g.input(new float[3][4], "?", "?"));
        Output size = gather(sizes, 1, 0);
        assertThat(g.value(add(List.of(0L), subtract(size, 1)))).isEqualTo(NdArray.of(new long[] {3}, 1));
        assertThat(g.value(multiply(size, new long[][] {{1}}))).isEqualTo(NdArray.of(new long[] {4}, 1, 1));
        assertThat(g.value(add(sizes, new long[1][1]))).isEqualTo(NdArray.of(new long[] {3, 4}, 1, 2));
    }

    @Test
    void aProductOfNoTermsBeforeAnElementwiseOp() {
        Output a = g.input(new float[][] {{1, 2}}, 1, "?");
        Output b = g.input(new float[][] {{3}, {-4}}, "?", 1);
        var none = Map.of("x0", NdArray.allocate(F32, 1, 0), "x1", NdArray.allocate(F32, 0, 1));
        List<Output> results = List.of(add(matMul(a, b), 1), sigmoid(transpose(matMul(a, b), List.of(1, 0))));
        assertThat(g.values(results, Map.of()).getFirst().toFloatArray()).containsExactly(-4);
        assertThat(g.values(results, none)).containsExactly(array(new float[][] {{1}}), array(new float[][] {{.5f}}));
        Output fixed = matMul(g.input(NdArray.allocate(F32, 2, 0), "?", 0), NdArray.allocate(F32, 0, 1));
        assertThat(g.value(add(fixed, 1))).isEqualTo(array(new float[][] {{1}, {1}}));
    }

    @Test
    void whatGraphsBuildRespellsToo() {
        Output data = g.input(new float[][] {{5, 6}});
        assertThat(g.value(gather(data, new int[][] {{1, 0, 1}}, 1, options -> options.batchDims(1))))
                .isEqualTo(array(new float[][] {{6, 5, 6}}));
        assertThat(g.value(roll(g.input(new float[][] {{1, 2, 3}, {4, 5, 6}}), 1, List.of(0, 1))))
                .isEqualTo(array(new float[][] {{6, 4, 5}, {3, 1, 2}}));
        assertThat(g.value(reshape(matMul(data, g.input(new float[][] {{1}, {2}})), new long[0])))
                .isEqualTo(array(17f));
    }

    @ParameterizedTest
    @CsvSource({"RNNSequence, 1", "GRUSequence, 3", "LSTMSequence, 4"})
    void sequenceLengthsOnOpenShapesAreAsOnStaticOnes(String name, int gates) {
        for (Direction direction : Direction.values()) {
            for (double clip : new double[] {0, 0.5}) {
                var attributes = Map.<String, Object>of("hidden_size", 2, "direction", direction, "clip", clip);
                int ways = direction == Direction.BIDIRECTIONAL ? 2 : 1;
                List<NdArray> wanted = sequence(name, gates, ways, attributes, 3, 4);
                List<NdArray> found = sequence(name, gates, ways, attributes, "?", "?");
                for (int i = 0; i < wanted.size(); i++) {
                    assertThat(found.get(i).shape()).isEqualTo(wanted.get(i).shape());
                    assertThat(found.get(i).toFloatArray())
                            .as("output %d of %s", i, attributes)
                            .containsExactly(wanted.get(i).toFloatArray(), within(1e-5f));
                }
            }
        }
    }

    @Test
    void allStepsAsExportersAskForThemNeedNothing() {
        Output given = g.input(new float[4][1][1], "?", "?", 1);
        Output lengths = broadcast(gather(shapeOf(given), 0, 0), gather(shapeOf(given), List.of(1), 0));
        Output x = transpose(given, List.of(1, 0, 2));
        float[][][] one = new float[1][1][1];
        Model model = g.model(List.of(
                rnnSequence(x, one, lengths, one, one, new float[1][1], 1).sequence()));
        assertThat(Passes.forCpu(model)).isSameAs(model);
    }

    @Test
    void aLoopThatMakesNoTripAtRunTime() {
        List<Output> results = doubling(g.input(2L), g.input(true), g.input(new float[][] {{1, 2}}, "?", "?"));
        assertThat(g.values(results, Map.of())).containsExactly(array(new float[][] {{4, 8}}), array(new float[][] {
            {2, 4}, {4, 8}
        }));
        for (Map<String, ?> idle : List.of(Map.of("x0", 0L), Map.of("x1", false))) {
            assertThat(g.values(results, idle))
                    .containsExactly(array(new float[][] {{1, 2}}), NdArray.allocate(F32, 0, 2));
        }
    }

    @Test
    void aLoopKnownToMakeNoTrip() {
        Output x = g.input(new float[][] {{1, 2}});
        for (List<Output> results :
                List.of(doubling(0, true, x), doubling(3, false, x), doubling(3, less(sqrt(4f), 1), x))) {
            assertThat(g.values(results, Map.of()))
                    .containsExactly(array(new float[][] {{1, 2}}), NdArray.allocate(F32, 0, 2));
        }
    }

    @Test
    void anIteratorOverNoRows() {
        var body = new ModelBuilder("body");
        body.output("y", negative(body.input("row", F32, Shape.of(1, 2))));
        Slicing rows = Slicing.forwards(0);
        var ports = new PortMap(List.of(new PortMap.Sliced(0, 0, rows)), List.of(new PortMap.Joined(0, rows)));
        List<Output> results = tensorIterator(List.of(g.input(new float[3][2], "?", 2)), body.build(), ports);
        NdArray none = NdArray.allocate(F32, 0, 2);
        assertThat(g.values(results, Map.of("x0", none))).containsExactly(none);
    }

    @Test
    void anIteratorThatReadsNoRows() {
        var body = new ModelBuilder("body");
        body.input("row", F32, Shape.of(1, 2));
        body.output("next", add(body.input("count", F32, Shape.of(1)), 1));
        var ports = new PortMap(
                List.of(new PortMap.Sliced(0, 0, Slicing.forwards(0)), new PortMap.Carried(1, 1, 0)),
                List.of(new PortMap.Last(0)));
        List<Output> inputs = List.of(g.input(new float[3][2], "?", 2), g.input(new float[1]));
        assertThat(g.value(tensorIterator(inputs, body.build(), ports).getFirst()))
                .isEqualTo(array(new float[] {3}));
    }

    @Test
    void stateOfI64() {
        var counter = new ModelBuilder("counter");
        Output sum = add(readValue(new long[1], "sum"), counter.input("x", I64, Shape.of(1)));
        Model model = Model.of(
                "counter",
                counter.inputs(),
                List.of(new Model.Port("y", sum)),
                List.of(assign(sum, "sum").node()),
                List.of());
        Map<String, NdArray> inputs = Map.of("x", array(new long[] {4}));
        try (var core = Core.create();
                var compiled = core.compile(model, "CPU");
                var request = compiled.newRequest()) {
            request.run(inputs);
            assertThat(request.run(inputs).get("y")).isEqualTo(array(new long[] {8}));
        }
    }

    @Test
    void theResultsOfManyIfsAreKeptUntilTheyAreRead() {
        for (int seed = 0; seed < 12; seed++) {
            var random = new Random(seed);
            var graph = new BareGraph();
            var values =
                    new ArrayList<>(List.of(graph.input(new float[1][3], "?", 3), graph.input(new float[40], "?")));
            var expected = new ArrayList<>(List.of(0f, 0f));
            Output always = less(reduceMax(flat(values.getFirst()), 0), 1);
            for (int i = 0; i < 16; i++) {
                int from = random.nextInt(Math.max(0, values.size() - 4), values.size());
                int other = random.nextInt(values.size());
                boolean branch = random.nextBoolean();
                Output x = values.get(from);
                values.add(branch ? raisedIf(always, x) : subtract(x, reduceMax(flat(values.get(other)), 0)));
                expected.add(expected.get(from) + (branch ? 1 : -expected.get(other)));
            }
            List<Output> last = values.subList(15, 18).stream()
                    .map(value -> reduceMin(flat(value), 0))
                    .toList();
            assertThat(graph.values(last, Map.of()).stream().map(one -> (float) one.getDouble(0)))
                    .as("seed %d", seed)
                    .containsExactlyElementsOf(expected.subList(15, 18));
        }
    }

    @Test
    void theModelThatIsWrittenStaysAsItWas(@TempDir Path folder) throws IOException {
        Output picked = gatherNd(g.input(new float[2]), g.input(new int[1][1]));
        Model model = g.model(List.of(picked));
        assertThat(g.value(picked).size()).isEqualTo(1);
        Ir.write(model, folder.resolve("m.xml"));
        assertThat(Ir.read(folder.resolve("m.xml")).nodes()).hasSize(3);
    }

    private static Output flat(Output x) {
        return reshape(x, List.of(-1));
    }

    private static Output raisedIf(Output condition, Output x) {
        var yes = new ModelBuilder("yes");
        yes.output("y", add(convert(convert(yes.input("x", F32, x.shape()), I32), F32), 1));
        var no = new ModelBuilder("no");
        no.output("y", no.input("x", F32, x.shape()));
        var ports = new PortMap(List.of(new PortMap.Whole(1, 0)), List.of(new PortMap.Last(0)));
        return ifOp(condition, List.of(x), yes.build(), ports, no.build(), ports)
                .getFirst();
    }

    /** The last value, and all of them joined. */
    private static List<Output> doubling(Object trips, Object starts, Output x) {
        var body = new ModelBuilder("body");
        body.output("next", multiply(body.input("x", F32, x.shape()), 2)).output("go", constant(true));
        var ports = new PortMap(
                List.of(new PortMap.Carried(2, 0, 0)),
                List.of(new PortMap.Last(0), new PortMap.Joined(0, Slicing.forwards(0))));
        return loop(trips, starts, List.of(x), body.build(), ports, 1);
    }

    private static List<NdArray> sequence(
            String name, int gates, int ways, Map<String, Object> attributes, Object batch, Object steps) {
        var random = new Random(1);
        var graph = new BareGraph();
        var operands = new ArrayList<Object>(List.of(graph.input(noise(random, 3, 4, 5), batch, steps, 5)));
        for (int state = 0; state < (gates == 4 ? 2 : 1); state++) {
            operands.add(graph.input(noise(random, 3, ways, 2), batch, ways, 2));
        }
        operands.add(graph.input(new int[] {2, 4, 1}, batch));
        operands.add(noise(random, ways, 2 * gates, 5));
        operands.add(noise(random, ways, 2 * gates, 2));
        operands.add(noise(random, ways, 2 * gates));
        return graph.values(Opset.call(name, operands, attributes), Map.of());
    }

    private static NdArray noise(Random random, long... dims) {
        long count = Shape.ofSizes(dims).elements().value();
        return NdArray.of(random.doubles(count, -1, 1).toArray(), dims).cast(F32);
    }
}
