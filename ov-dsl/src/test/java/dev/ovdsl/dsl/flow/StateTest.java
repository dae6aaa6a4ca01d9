package dev.ovdsl.dsl.flow;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Variable;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.InferRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StateTest extends OnCpu {
    @Test
    void stateThatStartsEmptyGrowsUntilItIsReset() {
        Tensor x = g.input("x", F32, Shape.of(1));
        Variable seen = g.variable("seen", NdArray.allocate(F32, 0), Shape.of("?"));
        InferRequest request = start(g.output("y", seen.assign(Tensor.concat(List.of(seen.read(), x), 0)))
                .build());
        assertThat(y(vector(1))).containsExactly(1);
        assertThat(y(vector(2))).containsExactly(1, 2);
        request.reset();
        assertThat(y(vector(3))).containsExactly(3);
    }

    @Test
    void aStaticShapeComputedFromAVariableOfOpenShapeIsStored() {
        Tensor x = g.input("x", F32, Shape.of(2));
        Variable last = g.variable("last", new float[] {7}, Shape.of("?"));
        g.output("y", last.assign(x.add(last.read().sum())));
        assertThat(y(vector(1, 2))).containsExactly(8, 9);
        assertThat(y(vector(1, 2))).containsExactly(18, 19);
    }

    @Test
    void variablesHandValuesOnOneCallLater() {
        Tensor x = g.input("x", F32, Shape.of(1));
        Variable old = g.variable("old", new float[] {-1});
        Variable older = g.variable("older", new float[] {-2});
        Variable started = g.variable("started", new float[] {0});
        old.assign(x);
        older.assign(old.read());
        started.assign(new float[] {1});
        g.output("y", Tensor.concat(List.of(old.read(), older.read(), started.read()), 0));
        assertThat(y(vector(1))).containsExactly(-1, -2, 0);
        assertThat(y(vector(2))).containsExactly(1, -1, 1);
        assertThat(y(vector(3))).containsExactly(2, 1, 1);
    }

    @Test
    void aVariableMayBeAnOutputOrNeverRead() {
        Tensor x = g.input("x", F32, Shape.of("n"));
        Variable last = g.variable("last", x.mul(0));
        last.assign(x);
        g.variable("unread", x).assign(x);
        g.output("y", last.read());
        assertThat(y(vector(1, 2))).containsExactly(0, 0);
        assertThat(y(vector(3, 4))).containsExactly(1, 2);
        assertThat(y(vector(5, 6))).containsExactly(3, 4);
    }

    @Test
    void aVariableKeepsAnInputOfChangingSizeAndAFlag() {
        Tensor x = g.input("x", F32, Shape.of("n"));
        Variable last = g.variable("last", NdArray.allocate(F32, 0), Shape.of("?"));
        Variable started = g.variable("started", false);
        last.assign(x);
        started.assign(true);
        g.output(
                "y", Tensor.concat(List.of(last.read(), started.read().cast(F32).unsqueeze(0)), 0));
        assertThat(y(vector(1, 2))).containsExactly(0);
        assertThat(y(vector())).containsExactly(1, 2, 1);
        assertThat(y(vector(3))).containsExactly(1);
        assertThat(y(vector(4))).containsExactly(3, 1);
    }

    @Test
    void aVariableOfChangingShapeTakesAStaticOne() {
        Tensor x = g.input("x", F32, Shape.of(1));
        Variable last = g.variable("last", NdArray.allocate(F32, 0), Shape.of("?"));
        Variable fixed = g.variable("fixed", NdArray.allocate(F32, 0), Shape.of("?"));
        last.assign(x);
        fixed.assign(new float[] {8, 9});
        g.output("y", Tensor.concat(List.of(x, last.read(), fixed.read()), 0));
        assertThat(y(vector(1))).containsExactly(1);
        assertThat(y(vector(2))).containsExactly(2, 1, 8, 9);
        assertThat(y(vector(3))).containsExactly(3, 2, 8, 9);
    }

    @Test
    void aVariableMayStartAsZerosOfARunTimeSizeAndBeReshaped() {
        Tensor x = g.input("x", F32, Shape.of("batch", 2));
        Variable sum = g.variable("sum", Tensor.zeros(F32, x.size("batch"), 2));
        sum.assign(sum.read().add(x));
        g.output("y", Tensor.concat(List.of(sum.read().flatten(), x.flatten()), 0));
        NdArray row = NdArray.of(new float[] {1, 2}, 1, 2);
        assertThat(y(row)).containsExactly(0, 0, 1, 2);
        assertThat(y(row)).containsExactly(1, 2, 1, 2);
        assertThat(y(row)).containsExactly(2, 4, 1, 2);
    }

    @Test
    void aVariableMayBeRestartedFromAnInput() {
        Tensor x = g.input("x", F32, Shape.SCALAR);
        Variable best = g.variable("best", 0f);
        best.assign(Flow.ifElse(x.greater(best.read()), () -> x, best::read));
        g.output("y", best.read());
        assertThat(Stream.of(3f, 1f, 5f, 2f).map(value -> y(NdArray.scalar(F32, value))[0]))
                .containsExactly(0f, 3f, 3f, 5f);
    }

    @Test
    void aLoopMayReadStateAndItsResultBeStored() {
        Tensor x = g.input("x", I32, Shape.SCALAR);
        Variable power = g.variable("power", 2f);
        g.output("y", power.assign(Flow.repeat(x, g.constant(1f), (_, v) -> v.mul(power.read()))));
        assertThat(y(number(3))).containsExactly(8);
        assertThat(y(number(2))).containsExactly(64);
    }

    @Test
    void aVariableIsAssignedExactlyOnce() {
        Tensor x = g.input("x", F32, Shape.of(2));
        Variable v = g.variable("v", new float[2]);
        g.output("y", v.read());
        refuses(g::build, "\"v\" is never assigned");
        refuses(() -> g.variable("v", 0), "already has a variable \"v\"");
        refuses(() -> v.assign(x.cast(I32)), "does not fit the variable \"v\"");
        refuses(() -> v.assign(Tensor.concat(List.of(x, x), 0)), "does not fit the variable \"v\"");
        refuses(() -> Flow.repeat(2, x, (_, value) -> v.assign(value)), "inside a branch or a loop");
        refuses(() -> Flow.repeat(2, x, (_, value) -> g.variable("w", value).read()), "inside a branch or a loop");
        v.assign(x);
        refuses(() -> v.assign(x), "assigned twice");
        assertThat(g.build().sinks()).hasSize(1);
    }

    @Test
    void eachCallOfAModelHasItsOwnNamesAndState() {
        var inner = new Graph("sum");
        Variable total = inner.variable("total", new float[] {0});
        Tensor step = inner.input("a", F32, Shape.of(1)).mul(inner.input("b", F32, Shape.SCALAR));
        Model sum = inner.output("sum", total.assign(total.read().add(step).named("next")))
                .build();

        Tensor x = g.input("x", F32, Shape.of("?"));
        Tensor first = g.call(sum, "first", Map.of("a", x, "b", 1)).get("sum");
        Model model = g.output(
                        "y", g.call(sum, "second", Map.of("a", first, "b", 10)).get("sum"))
                .build();
        assertThat(model.nodes()).extracting(Node::name).contains("first/next", "second/next");
        assertThat(y(vector(1))).containsExactly(10);
        assertThat(y(vector(2))).containsExactly(40);
        refuses(() -> g.call(sum, "first", Map.of("a", x, "b", 1)), "already has");
        refuses(() -> g.call(sum, "third", Map.of("a", x)), "lacks the input b: f32[]");
        refuses(() -> g.call(sum, "third", Map.of("a", x, "b", x)), "takes b: f32[], not f32[?]");
        refuses(() -> g.call(sum, "third", Map.of("a", x, "b", 1, "c", x)), "has no input \"c\"");
    }

    @Test
    void theSizesOfACalledModelAreNotTakenForTheCallers() {
        var inner = new Graph("length");
        Tensor values = inner.input("values", F32, Shape.of("n")).relu().expectShape("n");
        Model length = inner.output("n", values.size("n").cast(F32)).build();

        Tensor x = g.input("x", F32, Shape.of("n"));
        Tensor longer =
                g.call(length, "outside", Map.of("values", x.pad(0, 1, 1, 0))).get("n");
        Tensor looped = Flow.repeat(
                2,
                longer,
                (_, v) -> v.add(g.call(length, "inside", Map.of("values", x)).get("n")));
        g.output("y", Tensor.stack(List.of(x.size("n").cast(F32), longer, looped), 0));
        assertThat(y(vector(1, 2, 3))).containsExactly(3, 5, 11);
    }
}
