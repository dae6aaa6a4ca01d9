package dev.ovdsl.ops.edit;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.U8;
import static dev.ovdsl.ops.opset.activation.ActivationOps.relu;
import static dev.ovdsl.ops.opset.activation.ActivationOps.sigmoid;
import static dev.ovdsl.ops.opset.activation.ActivationOps.softmax;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.control.ControlOps.assign;
import static dev.ovdsl.ops.opset.control.Variables.readValue;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.shape.ShapeOps.split;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.activation.Relu;
import java.util.List;
import java.util.stream.Collectors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class EditorTest {
    private final Model model = sample();

    private static Model sample() {
        var graph = new ModelBuilder("m");
        Output x = graph.input("x", F32, Shape.of("batch", 4));
        Output bias = graph.input("bias", F32, Shape.of(4));
        try (var _ = graph.scope("block")) {
            Output hidden = relu(x, o -> o.name("hidden"));
            return graph.output("y", softmax(add(hidden, bias)))
                    .output("h", hidden)
                    .build();
        }
    }

    @Test
    void findsNodesAndTheirUsers() {
        ModelIndex index = ModelIndex.of(model);
        assertThat(index.nodes(Relu.class)).containsExactly(index.node("block/hidden"));
        assertThat(index.value("h")).isSameAs(index.value("block/hidden:0"));
        assertThat(index.uses(index.value("bias"))).containsExactly(new ModelIndex.Use(index.node("block/Add"), 1));
        assertThat(index.consumers(index.value("y"))).isEmpty();
        refuses(() -> index.value("block/hiden"), "Did you mean \"block/hidden\"");
        refuses(() -> index.value("block/hidden:1"), "has no output 1");
        refuses(() -> index.uses(sample().input("x")), "is not part of the model");
    }

    @Test
    void replacesAValueForAllItsUsersInOrder() {
        Model edited = Editor.of(model)
                .replace("block/hidden", value -> sigmoid(value))
                .replace("x", value -> add(value, value))
                .replace("block/hidden", value -> relu(value))
                .build();
        assertThat(formula(edited.output("y"))).isEqualTo("Softmax(Add(Relu(Sigmoid(Relu(Add(x,x)))),bias))");
        assertThat(formula(edited.output("h"))).isEqualTo("Relu(Sigmoid(Relu(Add(x,x))))");
        assertThat(formula(model.output("h"))).isEqualTo("Relu(x)");
    }

    @Test
    void aReplacementThatDropsTheOldNodeTakesItsName() {
        Model edited = Editor.of(model)
                .replace("h", value -> sigmoid(value.node().inputs().getFirst()))
                .build();
        assertThat(edited.output("h").value().node()).hasToString("Sigmoid \"block/hidden\"");
    }

    @Test
    void acceptsValuesOfTheOriginalAndValuesMadeAhead() {
        Editor editor = Editor.of(model);
        Output ahead = multiply(editor.value("h"), model.input("bias").value());
        Model edited = editor.replace(model.output("h"), _ -> ahead).build();
        assertThat(formula(edited.output("y"))).isEqualTo("Softmax(Add(Multiply(Relu(x),bias),bias))");
    }

    @Test
    void theSameEditCanBeMadeTwiceButANameNotGivenTwice() {
        for (int i = 0; i < 2; i++) {
            Model edited = Editor.of(model)
                    .replace("h", value -> sigmoid(value, o -> o.name("gate")))
                    .build();
            assertThat(ModelIndex.of(edited).value("block/gate"))
                    .isSameAs(edited.output("h").value());
        }
        refuses(
                () -> Editor.of(model)
                        .replace("h", value -> sigmoid(value, o -> o.name("hidden")))
                        .build(),
                "already has a node called \"block/hidden\"");
    }

    @Test
    void changesInputsAndOutputs() {
        Model edited = Editor.of(model)
                .replace("x", value -> sigmoid(value))
                .changeInput("x", U8, Shape.of(8, 4), pixels -> convert(pixels, F32))
                .renameInput("x", "pixels")
                .replaceInput("bias", Constant.of(NdArray.scalar(F32, 1)))
                .addOutput("sum", "block/Add")
                .changeOutput("h", value -> relu(value))
                .renameOutput("h", "twice")
                .removeOutput("y")
                .build();
        assertThat(edited).hasToString("Model \"m\" [pixels: u8[8, 4]] -> [twice: f32[8, 4], sum: f32[8, 4]]");
        assertThat(formula(edited.output("sum"))).isEqualTo("Add(Relu(Sigmoid(Convert(pixels))),Constant())");
    }

    @Test
    void cutsOutAPart() {
        Model part = Editor.of(model)
                .cut(List.of("block/hidden"), List.of("block/Add"))
                .build();
        assertThat(part.inputs()).extracting(Model.Port::name).containsExactly("bias", "block/hidden");
        assertThat(formula(part.output("block/Add"))).isEqualTo("Add(block/hidden,bias)");
    }

    @Test
    void keepsOnlyTheStateThatThePartNeeds() {
        var graph = new ModelBuilder("m");
        Output before = relu(graph.input("x", F32, Shape.of(2)), o -> o.name("before"));
        Output sum = add(before, readValue(new float[2], "sum"));
        Model stateful = graph.sink(assign(sum, "sum").node()).output("y", sum).build();
        assertThat(Editor.of(stateful).cut(List.of(), List.of("before")).build().sinks())
                .isEmpty();
        Model rest = Editor.of(stateful).cut(List.of("before"), List.of("y")).build();
        assertThat(rest.sinks().getFirst().inputs())
                .containsExactly(rest.output("y").value());
    }

    @Test
    void refusesBadEditsAndStaysUsable() {
        Editor editor = Editor.of(model);
        refuses(() -> editor.addOutput("y", "x"), "already has an output \"y\"");
        refuses(() -> editor.renameInput("x", "bias"), "already has an input \"bias\"");
        refuses(() -> editor.keepOutputs("z"), "has no output \"z\"; it has [y, h]");
        refuses(() -> editor.replace("h", _ -> null), "null");
        assertThat(editor.build()).hasToString(model.toString());
        refuses(() -> Editor.of(model).keepOutputs().build(), "no outputs");
        refuses(
                () -> Editor.of(model)
                        .replace("h", value -> split(value, 1, 2).getFirst())
                        .build(),
                "Add");
        refuses(
                () -> Editor.of(model)
                        .replace("h", _ -> relu(model.output("y")))
                        .build(),
                "cycle");
    }

    @Test
    void editsEveryNodeOfADeepChainAtOnce() {
        var graph = new ModelBuilder("deep");
        Output value = graph.input("x", F32, Shape.of(2));
        for (int i = 0; i < 50_000; i++) {
            value = relu(value);
        }
        Model deep = graph.output("y", value).build();
        Editor editor = Editor.of(deep);
        ModelIndex.of(deep).nodes(Relu.class).forEach(node -> editor.replace(node.output(), old -> sigmoid(old)));
        assertThat(editor.build().nodes()).hasSize(100_001);
    }

    static String formula(Operand value) {
        Node node = value.output().node();
        if (node.type().name().equals("Parameter")) {
            return node.name();
        }
        return node.inputs().stream()
                .map(EditorTest::formula)
                .collect(Collectors.joining(",", node.type().name() + "(", ")"));
    }

    static void refuses(ThrowingCallable call, String message) {
        assertThatThrownBy(call).isInstanceOf(OvException.class).hasMessageContaining(message);
    }
}
