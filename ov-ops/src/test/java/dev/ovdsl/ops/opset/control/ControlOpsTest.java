package dev.ovdsl.ops.opset.control;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.activation.ActivationOps.relu;
import static dev.ovdsl.ops.opset.control.ControlOps.ifOp;
import static dev.ovdsl.ops.opset.control.ControlOps.loop;
import static dev.ovdsl.ops.opset.control.ControlOps.tensorIterator;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OpException;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.opset.control.PortMap.Carried;
import dev.ovdsl.ops.opset.control.PortMap.Joined;
import dev.ovdsl.ops.opset.control.PortMap.Last;
import dev.ovdsl.ops.opset.control.PortMap.Sliced;
import dev.ovdsl.ops.opset.control.PortMap.Whole;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControlOpsTest {
    private static final PortMap BRANCH = new PortMap(List.of(new Whole(1, 0)), List.of(new Last(0)));
    private static final PortMap CARRY =
            new PortMap(List.of(new Carried(2, 0, 0)), List.of(new Last(0), new Joined(0, Slicing.forwards(0))));
    private static final PortMap SCAN =
            new PortMap(List.of(new Sliced(0, 0, Slicing.backwards(0))), List.of(new Joined(0, Slicing.backwards(0))));

    private final Model same = body(value -> relu(value));
    private final Model doubled = body(value -> concat(List.of(value, value), 0));
    private final Output x = input(2, "width");
    private final Output flag = Parameter.of(BOOLEAN, Shape.SCALAR);

    @Test
    void anIfGivesEitherShapeUnlessItsConditionIsKnown() {
        assertThat(shapes(ifOp(flag, List.of(x), same, BRANCH, doubled, BRANCH)))
                .isEqualTo("[[2..4, width]]");
        assertThat(shapes(ifOp(false, List.of(x), same, BRANCH, doubled, BRANCH)))
                .isEqualTo("[[4, width]]");
    }

    @Test
    void aBranchMayUseNothingFromOutside() {
        Model one = new ModelBuilder("one").output("y", constant(1)).build();
        var ports = new PortMap(List.of(), List.of(new Last(0)));
        assertThat(ifOp(flag, List.of(), one, ports, one, ports).getFirst().type())
                .isEqualTo(I32);
    }

    @Test
    void aLoopCountsItsTripsAsFarAsTheyAreKnown() {
        Output trips = Parameter.of(I64, Shape.SCALAR);
        assertThat(shapes(loop(3, true, List.of(x), same, CARRY, 1))).isEqualTo("[[2, width], [6, width]]");
        assertThat(shapes(loop(3, flag, List.of(x), same, CARRY, 1))).isEqualTo("[[2, width], [..6, width]]");
        assertThat(shapes(loop(trips, true, List.of(x), same, CARRY, 1))).isEqualTo("[[2, width], [?, width]]");
        assertThat(shapes(loop(3, false, List.of(x), doubled, CARRY, 1))).isEqualTo("[[2, width], [0, width]]");
    }

    @Test
    void aCarriedShapeWidensUntilItHoldsEveryTrip() {
        Output last = loop(3, true, List.of(x), doubled, CARRY, 1).getFirst();

        assertThat(((Loop) last.node().op()).body().inputs().getFirst().shape()).hasToString("[2.., width]");
        assertThat(last.shape()).hasToString("[4.., width]");
    }

    @Test
    void otherInputsOrAnotherBodyAreInferredAgain() {
        Node scan = tensorIterator(List.of(input("steps", 3)), same, SCAN)
                .getFirst()
                .node();

        assertThat(scan.output().shape()).hasToString("[steps, 3]");
        assertThat(scan.withInputs(List.of(input(5, 7))).output().shape()).hasToString("[5, 7]");
        assertThat(scan.with(scan.inputs(), Map.of("body", doubled)).output().shape())
                .hasToString("[2*steps, 3]");
    }

    @Test
    void bodiesSurviveWritingAndReading(@TempDir Path dir) {
        Model nested = body(value ->
                ifOp(true, List.of(value), same, BRANCH, doubled, BRANCH).getFirst());
        Output scanned = tensorIterator(List.of(x), nested, SCAN).getFirst();
        Output y = loop(3, flag, List.of(scanned), same, CARRY, 1).getLast();
        Ir.write(new ModelBuilder("nested").output("y", y).build(), dir.resolve("a.xml"));

        Model read = Ir.read(dir.resolve("a.xml"));

        assertThat(read.output("y").shape()).isEqualTo(y.shape());
        assertThat(((Loop) read.output("y").value().node().op()).portMap()).isEqualTo(CARRY);
        assertThat(dir.resolve("a.xml")).hasBinaryContent(Ir.encode(read).xml());
    }

    @Test
    void aVariableHasTwoForms() {
        Map<String, ?> stated = Map.of("variable_id", "v", "variable_type", "f32", "variable_shape", "?,4");
        assertThat(shapes(Opset.call("ReadValue", List.of(x), Map.of("variable_id", "v"))))
                .isEqualTo("[[2, width]]");
        assertThat(shapes(Opset.call("ReadValue", List.of(x), stated))).isEqualTo("[[?, 4]]");
        assertThat(shapes(Opset.call("ReadValue", List.of(), stated))).isEqualTo("[[?, 4]]");
        assertThat(shapes(Opset.call("ReadValue", List.of(x, "v"), Map.of()))).isEqualTo("[[2, width]]");
        assertThat(shapes(Opset.call("Result", List.of(x), Map.of()))).isEqualTo("[[2, width]]");
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        Model whole = body(value -> convert(value, I32));
        var unfed = new PortMap(List.of(), List.of(new Last(0)));
        Map<String, ThrowingCallable> calls = Map.of(
                "in one branch and i32", () -> ifOp(flag, List.of(x), same, BRANCH, whole, BRANCH),
                "there is no input 1", () -> ifOp(flag, List.of(), same, BRANCH, same, BRANCH),
                "nothing feeds", () -> ifOp(flag, List.of(x), same, unfed, same, BRANCH),
                "only a loop slices", () -> ifOp(flag, List.of(x), same, SCAN, same, BRANCH),
                "must be one value", () -> loop(new int[] {1, 2}, true, List.of(x), same, CARRY, 1),
                "comes back as i32", () -> loop(3, true, List.of(x), whole, CARRY, 1),
                "condition is f32", () -> loop(3, true, List.of(x), same, CARRY, 0),
                "no input is sliced", () -> tensorIterator(List.of(x, x), same, BRANCH),
                "does not fit the variable", () -> Variables.readValue(x, "v", F32, Shape.of(3, 3)));
        calls.forEach((cause, call) ->
                assertThatThrownBy(call).isInstanceOf(OpException.class).hasMessageContaining(cause));
    }

    private static Model body(UnaryOperator<Output> step) {
        var body = new ModelBuilder("body");
        body.output("next", step.apply(body.input("value", F32, Shape.UNKNOWN_RANK)));
        return body.output("go_on", constant(true)).build();
    }

    private static Output input(Object... sizes) {
        return Parameter.of(F32, Shape.of(sizes));
    }

    private static String shapes(List<Output> outputs) {
        return outputs.stream().map(Output::shape).toList().toString();
    }
}
