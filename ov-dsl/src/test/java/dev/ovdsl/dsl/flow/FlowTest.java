package dev.ovdsl.dsl.flow;

import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.flow.Flow.Step;
import dev.ovdsl.dsl.flow.Flow.Steps;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.edit.Sizes;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.opset.control.Loop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlowTest extends OnCpu {
    @Test
    void branchesCaptureWhatTheyUse() {
        Tensor x = g.input("x", F32, Shape.of("n"));
        Tensor twice = x.mul(2);
        Tensor y = Flow.ifElse(x.sum().greater(0), () -> twice.add(x).named("thrice"), () -> x);
        g.output("y", y);
        assertThat(y.shape()).isEqualTo(Shape.of("n"));
        assertThat(y(vector(1, 2))).containsExactly(3, 6);
        assertThat(y(vector(-1, -2, 0))).containsExactly(-1, -2, 0);
    }

    @Test
    void branchesGiveConstantsAndTheSameValueTwice() {
        Tensor x = g.input("x", F32, Shape.of(1));
        List<Tensor> both = Flow.ifElseAll(x.greater(0), () -> List.of(x, x), () -> List.of(x.neg(), x.mul(3)));
        Tensor fixed =
                Flow.ifElse(x.greater(0), () -> g.constant(new float[] {1}), () -> g.constant(new float[] {2, 3}));
        g.output("y", Tensor.concat(List.of(both.get(0), both.get(1), fixed), 0));
        assertThat(y(vector(5))).containsExactly(5, 5, 1);
        assertThat(y(vector(-5))).containsExactly(5, -15, 2, 3);
    }

    @Test
    void theResultsOfManyBranchesStayIntact() {
        for (int seed = 0; seed < 40; seed++) {
            var random = new Random(seed);
            var graph = new Graph("chain");
            var values = new ArrayList<>(
                    List.of(graph.input("a", F32, Shape.of("n", 3)), graph.input("b", F32, Shape.of("m"))));
            var expected = new ArrayList<>(List.of(1f, 2f));
            Tensor always = values.getFirst().sum().greater(0);
            for (int i = 0; i < 16; i++) {
                int from = random.nextInt(Math.max(0, values.size() - 4), values.size());
                int other = random.nextInt(values.size());
                Tensor x = values.get(from);
                boolean branch = random.nextBoolean();
                values.add(
                        branch
                                ? Flow.ifElse(
                                        always, () -> x.cast(I32).cast(F32).add(1), () -> x)
                                : x.sub(values.get(other).max()));
                expected.add(expected.get(from) + (branch ? 1 : -expected.get(other)));
            }
            graph.output(
                    "y",
                    Tensor.stack(
                            values.subList(15, 18).stream().map(Tensor::min).toList(), 0));
            var twos = new float[40];
            Arrays.fill(twos, 2);
            start(graph.build());
            NdArray y = run(Map.of("a", NdArray.of(new float[] {1, 1, 1}, 1, 3), "b", vector(twos)))
                    .get("y");
            assertThat(y.toFloatArray())
                    .as("seed " + seed)
                    .containsExactly(expected.get(15), expected.get(16), expected.get(17));
        }
    }

    @Test
    void aWhileLoopMayMakeNoTrip() {
        Tensor x = g.input("x", F32, Shape.of("n"));
        var runs = new ArrayList<String>();
        g.output(
                "y",
                Flow.whileLoop(
                        x,
                        v -> {
                            runs.add("condition");
                            return v.max().named("top").greater(1);
                        },
                        v -> {
                            runs.add("step");
                            return v.div(2);
                        }));
        assertThat(runs).containsExactly("condition", "step");
        assertThat(y(vector(8, 2))).containsExactly(1, 0.25f);
        assertThat(y(vector(1, 0, -3))).containsExactly(1, 0, -3);
        assertThat(y(vector(2))).containsExactly(1);
    }

    @Test
    void aLoopWhoseFirstConditionIsConstantFalseChangesNothing() {
        Tensor x = g.input("x", F32, Shape.of(1, 2, 2));
        Tensor never = Flow.whileLoop(x, _ -> g.constant(false), v -> v.add(1));
        Tensor folded = Flow.whileLoop(never, _ -> g.constant(1f).greater(2), v -> v.add(1));
        g.output("y", Flow.repeat(0, folded, (_, v) -> v.add(1)));
        assertThat(y(NdArray.of(new float[] {1, 2, 3, 4}, 1, 2, 2))).containsExactly(1, 2, 3, 4);
    }

    @Test
    void carriedValuesMaySwapPlaces() {
        Tensor n = g.input("x", I32, Shape.SCALAR);
        List<Tensor> fibonacci = Flow.repeat(
                n,
                List.of(g.constant(0f), g.constant(1f)),
                (_, v) -> List.of(v.get(1), v.get(0).add(v.get(1))));
        List<Tensor> rotated = Flow.repeat(
                n,
                List.of(g.constant(1f), g.constant(2f), g.constant(3f)),
                (_, v) -> List.of(v.get(2), v.get(0), v.get(1)));
        g.output("y", Tensor.stack(List.of(fibonacci.get(0), rotated.get(0), rotated.get(1), rotated.get(2)), 0));
        assertThat(y(number(10))).containsExactly(55, 3, 1, 2);
        assertThat(y(number(0))).containsExactly(0, 1, 2, 3);
        assertThat(y(number(2))).containsExactly(1, 2, 3, 1);
        assertThat(y(number(-1))).containsExactly(0, 1, 2, 3);
    }

    @Test
    void theCounterARowAndAConstantMayBeCarried() {
        Tensor x = g.input("x", F32, Shape.of("n"));
        List<Tensor> counted = Flow.repeat(
                x.size(0),
                List.of(g.constant(100), g.constant(0), g.constant(1000)),
                (i, v) -> List.of(i, v.get(1).add(v.get(0)).add(v.get(2)), g.constant(10)));
        Step delayed = Flow.scan(g.constant(-1f), x, (previous, row) -> new Step(row.mul(1), previous));
        g.output(
                "y",
                Tensor.concat(List.of(delayed.output(), counted.get(1).cast(F32).unsqueeze(0)), 0));
        assertThat(y(vector(5, 6, 7))).containsExactly(-1, 5, 6, 1100 + 10 + 11);
        assertThat(y(vector(8))).containsExactly(-1, 1100);
    }

    @Test
    void aBranchMayPassOnValuesThatALoopSwaps() {
        Tensor n = g.input("x", I32, Shape.SCALAR);
        List<Tensor> swapped = Flow.repeat(
                n,
                List.of(g.constant(1f), g.constant(2f)),
                (i, v) -> Flow.ifElseAll(i.less(3), () -> List.of(v.get(1), v.get(0)), () -> v));
        g.output("y", Tensor.stack(swapped, 0));
        assertThat(y(number(2))).containsExactly(1, 2);
        assertThat(y(number(6))).containsExactly(2, 1);
    }

    @Test
    void loopsAndBranchesNestAndSurviveAFile(@TempDir Path dir) {
        Tensor n = g.input("x", I32, Shape.SCALAR);
        // The sum of n + j over j < i < n, for even i.
        Tensor sum = Flow.repeat(
                n,
                g.constant(0),
                (i, outer) -> Flow.ifElse(
                        i.mod(2).equal(0),
                        () -> Flow.repeat(i, outer, (j, inner) -> inner.add(j).add(n)),
                        () -> outer));
        Ir.write(g.output("y", sum).build(), dir.resolve("m.xml"));
        start(Ir.read(dir.resolve("m.xml")));
        assertThat(y(number(5))).containsExactly(1 + 10 + 6 + 20);
        assertThat(y(number(1))).containsExactly(0);
    }

    @Test
    void aCarriedValueMayGrowIfItSaysSo() {
        Tensor x = g.input("x", F32, Shape.of(1));
        refuses(() -> Flow.repeat(3, x, (_, v) -> Tensor.concat(List.of(v, v), 0)), "Flow.varying");
        g.output(
                "y",
                Flow.whileLoop(
                        Flow.varying(x, Shape.of("?")),
                        v -> v.sum().less(10),
                        v -> Tensor.concat(
                                List.of(v, v.mean().add(v.size(0)).cast(F32).unsqueeze(0)), 0)));
        assertThat(y(vector(2))).containsExactly(2, 3, 4.5f, 9.5f / 3 + 3);
        assertThat(y(vector(10))).containsExactly(10);
        assertThat(y(vector(6))).containsExactly(6, 7);
    }

    @Test
    void aScanStacksItsOutputsAndForgetsThePreviousCall() {
        Tensor x = g.input("x", F32, Shape.of("steps", "width"));
        Step scan = Flow.scan(Tensor.ones(F32, x.size("width")), x, (sum, row) -> new Step(sum.add(row), sum.mul(10)));
        g.output("last", scan.carried()).output("all", scan.output());
        assertThat(scan.output().shape()).isEqualTo(x.shape());
        for (int round = 0; round < 2; round++) {
            Map<String, NdArray> none = run(Map.of("x", NdArray.allocate(F32, 0, 3)));
            assertThat(none.get("last").toFloatArray()).containsExactly(1, 1, 1);
            assertThat(none.get("all").shape()).isEqualTo(Shape.of(0, 3));
            Map<String, NdArray> some = run(Map.of("x", NdArray.of(new float[] {1, 2, 3, 4, 5, 6}, 3, 2)));
            assertThat(some.get("last").toFloatArray()).containsExactly(10, 13);
            assertThat(some.get("all")).isEqualTo(NdArray.of(new float[] {10, 10, 20, 30, 50, 70}, 3, 2));
        }
    }

    @Test
    void aScanMakesAllItsTripsThoughNoResultInUseReadsTheRows() {
        Tensor x = g.input("x", F32, Shape.of("steps"));
        Tensor zero = Tensor.zeros(F32, 1);
        Step ignoring = Flow.scan(zero, x, (count, _) -> new Step(count.add(1), count));
        Step passing = Flow.scan(zero, x, (count, row) -> new Step(count.add(2), row));
        Model model = g.output("y", Tensor.concat(List.of(ignoring.output().flatten(), passing.carried()), 0))
                .build();
        for (Model form : List.of(model, Sizes.fix(model, "steps=3"))) {
            start(form);
            assertThat(y(vector(7, 8, 9))).containsExactly(0, 1, 2, 6);
        }
    }

    @Test
    void aScanTakesSeveralSequencesAndItsSizesCanBeFixed() {
        Tensor x = g.input("x", F32, Shape.of("steps"));
        Steps scan = Flow.scan(
                List.of(),
                List.of(x, x.neg()),
                (_, rows) -> new Steps(List.of(), List.of(rows.get(0).mul(rows.get(1)), rows.get(0))));
        Model model = g.output("y", Tensor.concat(scan.outputs(), 0)).build();
        for (float[] values : new float[][] {{}, {2, 3}}) {
            Model fixed = Sizes.fix(model, Map.of("steps", values.length));
            assertThat(fixed.output("y").shape()).isEqualTo(Shape.of(2 * values.length));
            start(fixed);
            assertThat(y(vector(values))).isEqualTo(values.length == 0 ? values : new float[] {-4, -9, 2, 3});
        }
    }

    @Test
    void weightsStayConstantAndSizesKeepTheirNamesInABody() {
        Tensor x = g.input("x", F32, Shape.of("n", 2));
        Tensor weight = g.constant(new float[][] {{0, 1}, {2, 0}}, F16).cast(F32);
        Tensor n = x.size("n");
        Model model = g.output(
                        "y",
                        Flow.repeat(2, x, (_, v) -> v.matmul(weight).flatten().reshape(n, 2)))
                .build();
        assertThat(((Loop) model.output("y").value().node().op()).inputs()).containsOnly(x.output());
        assertThat(y(NdArray.of(new float[] {1, 3}, 1, 2))).containsExactly(2, 6);
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        Tensor x = g.input("x", F32, Shape.of(3));
        Tensor test = x.sum().greater(0);
        var escaped = new ArrayList<Tensor>();
        Flow.repeat(2, x, (_, v) -> {
            escaped.add(x.relu());
            return v;
        });
        refuses(() -> escaped.getFirst().add(1), "inside a branch or a loop");
        refuses(() -> Flow.ifElse(test, escaped::getFirst, () -> x), "inside a branch or a loop");
        refuses(() -> Flow.ifElse(x.greater(0), () -> x, () -> x), "must be one boolean");
        refuses(() -> Flow.ifElse(test, () -> x, () -> x.cast(I32)), "in one branch");
        refuses(() -> Flow.ifElse(test, () -> x, () -> null), "null");
        refuses(() -> Flow.repeat(1.5, x, (_, v) -> v), "one integer");
        refuses(() -> Flow.repeat(2, x, (_, v) -> v.cast(I32)), "comes back as i32[3]");
        refuses(() -> Flow.repeat(2, List.of(x, x), (_, v) -> v.subList(0, 1)), "carries 2 values");
        refuses(() -> Flow.scan(x, x.sum(), Step::new), "first axis");
        refuses(() -> Flow.varying(x, Shape.of("n")), "does not cover");
        g.output("y", x.add(1));
        assertThat(y(vector(1, 2, 3))).containsExactly(2, 3, 4);
    }
}
