package dev.ovdsl.ops.edit;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.edit.EditorTest.refuses;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.control.ControlOps.assign;
import static dev.ovdsl.ops.opset.control.Variables.readValue;
import static dev.ovdsl.ops.opset.shape.ShapeOps.assumeShape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SizesTest {
    private final Model model = sample();

    private static Model sample() {
        var graph = new ModelBuilder("m");
        Output x = graph.input("x", F32, Shape.of("batch", "tokens=1..512"));
        Output mask = graph.input("mask", F32, Shape.of("batch", "tokens=1..512"));
        Output flat = reshape(add(x, mask), new long[] {-1});
        Output sum = add(reshape(assumeShape(flat, flat.shape()), shapeOf(x)), readValue(x, "sum"));
        graph.sink(assign(sum, "sum").node());
        return graph.output("y", concat(List.of(sum, x), 1)).build();
    }

    @Test
    void withAllNamesFixedEveryShapeIsStatic() {
        assertThat(Sizes.names(model)).containsExactly("batch", "tokens");
        Model fixed = Sizes.fix(model, Map.of("batch", 2, "tokens", 128));
        assertThat(fixed.nodes()).allMatch(node -> node.output().shape().isStatic());
        assertThat(fixed.nodes()).noneMatch(node -> node.type().name().equals("ShapeOf"));
        assertThat(fixed.output("y").shape()).isEqualTo(Shape.of(2, 256));
    }

    @Test
    void aBoundedSizeKeepsItsNameAndCanBeFixedLater() {
        Model bounded = Sizes.fix(model, " batch = 1..8, tokens=..64");
        assertThat(bounded.input("mask").shape()).isEqualTo(Shape.of("batch=1..8", "tokens=1..64"));
        assertThat(Sizes.fix(bounded, "batch=8,tokens=3").output("y").shape()).isEqualTo(Shape.of(8, 6));
    }

    @Test
    void otherInputsFollowTheNamesOfOneThatIsSet() {
        Model set = Sizes.withInputShapes(model, Map.of("x", Shape.of(3, "?")));
        assertThat(set.input("x").shape()).isEqualTo(Shape.of(3, "tokens=1..512"));
        assertThat(set.input("mask").shape()).isEqualTo(set.input("x").shape());
    }

    @Test
    void setsTheShapeOfAnInputWithoutNames() {
        var graph = new ModelBuilder("m");
        Model plain =
                graph.output("y", add(graph.input("x", F32, Shape.of(1, 4)), 1)).build();
        assertThat(Sizes.withInputShapes(plain, Map.of("x", Shape.of("n", 4)))
                        .output("y")
                        .shape())
                .isEqualTo(Shape.of("n", 4));
        refuses(() -> Sizes.fix(plain, "batch=1"), "no named sizes");
    }

    @Test
    void refusesSizesThatCannotBe() {
        refuses(() -> Sizes.fix(model, "tokens=600"), "The size tokens=1..512 cannot be");
        refuses(() -> Sizes.fix(model, "token=6"), "has no size \"token\"; it has [batch, tokens]");
        refuses(() -> Sizes.fix(model, "batch"), "is not name=size");
        refuses(() -> Sizes.fix(model, "batch=1,batch=2"), "given twice");
        refuses(() -> Sizes.fix(model, Map.of("batch", 1.5)), "whole number");
        refuses(
                () -> Sizes.withInputShapes(model, Map.of("x", Shape.of(1, 4), "mask", Shape.of(2, 4))),
                "\"batch\" cannot be both");
    }
}
