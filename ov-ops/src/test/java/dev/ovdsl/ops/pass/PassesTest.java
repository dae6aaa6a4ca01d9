package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.I8;
import static dev.ovdsl.ops.ElementType.U32;
import static dev.ovdsl.ops.ElementType.U8;
import static dev.ovdsl.ops.opset.activation.ActivationOps.relu;
import static dev.ovdsl.ops.opset.activation.ActivationOps.softmax;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.control.ControlOps.assign;
import static dev.ovdsl.ops.opset.control.Variables.readValue;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gather;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.identity;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static dev.ovdsl.ops.opset.shape.ShapeOps.squeeze;
import static dev.ovdsl.ops.opset.shape.ShapeOps.transpose;
import static dev.ovdsl.ops.opset.shape.ShapeOps.unsqueeze;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.MappedFile;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.activation.Relu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PassesTest {
    private final ModelBuilder graph = new ModelBuilder("m");
    private final Output x = graph.input("x", F32, Shape.of("batch", 2, 3));

    @Test
    void returnsAModelThatNeedsNothingAsItIs() {
        Model model = graph.output("y", add(relu(x), 1)).build();
        assertThat(Passes.simplify(model)).isSameAs(model);
    }

    @Test
    void skipsStepsThatChangeNothing() {
        Output same = reshape(convert(identity(x), F32), new long[] {-1, 2, 3});
        same = broadcast(concat(List.of(transpose(same, new long[] {0, 1, 2})), 0), shapeOf(x));
        same = squeeze(unsqueeze(same, 1), o -> o.axes(1));
        same = transpose(transpose(same, new long[] {1, 2, 0}), new long[] {2, 0, 1});
        assertThat(ops(simplified(relu(same)))).containsExactly("Relu");
    }

    @Test
    void mergesChains() {
        Output turned = transpose(transpose(x, new long[] {1, 0, 2}), new long[] {0, 2, 1});
        Output flat = unsqueeze(reshape(reshape(turned, new long[] {6, -1}), new long[] {-1}), 0);
        Output wide = broadcast(broadcast(reshape(x, new long[] {6}), new long[] {2, 6}), new long[] {4, 2, 6});
        Model model = simplified(flat, wide);
        assertThat(ops(model)).containsExactly("Transpose", "Reshape", "Reshape", "Broadcast");
        assertThat(nodes(model, "Transpose").getFirst().inputs().get(1).longs()).containsExactly(1, 2, 0);
        assertThat(model.output("y0").shape()).isEqualTo(flat.shape());
    }

    @Test
    void mergesOnlyCastsThatLoseNothing() {
        assertThat(castsLeft(F16, F32, F16)).isZero();
        assertThat(castsLeft(U8, F32, U8)).isZero();
        assertThat(castsLeft(BOOLEAN, I32, F32)).isOne();
        assertThat(castsLeft(I32, I64, I8)).isOne();
        assertThat(castsLeft(F32, F16, F32)).isEqualTo(2);
        assertThat(castsLeft(F16, BF16, F16)).isEqualTo(2);
        assertThat(castsLeft(I32, F32, I32)).isEqualTo(2);
        assertThat(castsLeft(I8, U32, I64)).isEqualTo(2);
        assertThat(castsLeft(F32, I64, F32)).isEqualTo(2);
        assertThat(castsLeft(I32, F64, U8)).isEqualTo(2);
    }

    @Test
    void leavesDecompressionAlone() {
        Output weight = convert(Constant.of(NdArray.scalar(F16, 2)), F32);
        Output marked = weight.node()
                .withMetadata(Metadata.NONE.with(RtInfo.DECOMPRESSION))
                .output();
        Model model = simplified(multiply(convert(x, F16), convert(marked, F16)), multiply(x, weight));
        assertThat(nodes(model, "Convert"))
                .hasSize(4)
                .filteredOn(node -> node.metadata().has("decompression"))
                .hasSize(1);
    }

    @Test
    void sharesEqualNodesAndTellsAttributesApart() {
        Model model = simplified(
                add(relu(add(x, 1)), relu(add(x, 1))),
                softmax(x, o -> o.axis(1)),
                softmax(x, o -> o.axis(2)),
                softmax(x, o -> o.axis(2)),
                multiply(x, 0.0),
                multiply(x, -0.0));
        assertThat(ops(model)).containsExactly("Add", "Relu", "Add", "Softmax", "Softmax", "Multiply", "Multiply");
    }

    @Test
    void neverSharesRandomNodes() {
        List<?> arguments = List.of(new long[] {3}, 0f, 1f);
        Output first = Opset.call("RandomUniform", arguments, Map.of("output_type", F32))
                .getFirst();
        Output second = Opset.call("RandomUniform", arguments, Map.of("output_type", F32))
                .getFirst();
        assertThat(nodes(simplified(add(first, second)), "RandomUniform")).hasSize(2);
    }

    @Test
    void sharesLargeConstantsOnlyByWhereTheyLie(@TempDir Path dir) throws IOException {
        MappedFile file = MappedFile.open(Files.write(dir.resolve("w.bin"), new byte[8000]));
        Model model = simplified(
                Constant.of(NdArray.mapped(F32, file, 0, 1000)),
                Constant.of(NdArray.mapped(F32, file, 0, 1000)),
                Constant.of(NdArray.mapped(F32, file, 4000, 1000)),
                Constant.of(NdArray.mapped(I32, file, 0, 1000)));
        assertThat(nodes(model, "Constant")).hasSize(3);
    }

    @Test
    void foldsKnownSizesAndComputesNamedOnesOnce() {
        Output width = multiply(gather(shapeOf(x), 1, 0), gather(shapeOf(x), 2, 0));
        Output deep = relu(transpose(x, new long[] {1, 0, 2}));
        Model model = simplified(width, gather(shapeOf(x), 0, 0), gather(shapeOf(deep), 1, 0));
        assertThat(model.output("y0").value().constant().toLongArray()).containsExactly(6);
        assertThat(ops(model)).containsExactly("ShapeOf", "Gather");
    }

    @Test
    void keepsUnnamedSizesAndThoseOfStateApart() {
        Output a = graph.input("a", F32, Shape.of("?"));
        Output b = graph.input("b", F32, Shape.of("?"));
        Output past = readValue(x, "past");
        graph.sink(assign(x, "past").node());
        assertThat(nodes(simplified(shapeOf(a), shapeOf(b), shapeOf(past), shapeOf(x)), "ShapeOf"))
                .hasSize(4);
    }

    @Test
    void dropsStateThatNoOutputDependsOn() {
        graph.sink(assign(add(readValue(1f, "unused"), 1), "unused").node());
        graph.sink(assign(readValue(1f, "older"), "old").node());
        graph.sink(assign(Constant.of(NdArray.scalar(F32, 5)), "older").node());
        Model model = simplified(add(x, readValue(1f, "old")));
        assertThat(model.sinks())
                .extracting(sink -> sink.attributes().get("variable_id"))
                .containsExactly("old", "older");
    }

    @Test
    void movesANameToItsProducer() {
        Output hidden = relu(x);
        Output named;
        try (var _ = graph.scope("block")) {
            named = identity(hidden, o -> o.name("q"));
        }
        Model model = simplified(add(hidden, named), identity(hidden, o -> o.name("second")));
        Node producer = nodes(model, "Relu").getFirst();
        assertThat(producer.name()).isEqualTo("block/q");
        assertThat(producer.scope().path()).isEqualTo("block");
        assertThat(ops(model)).containsExactly("Relu", "Add", "Identity");
        assertThat(model.output("y1").value().node().name()).isEqualTo("second");
    }

    @Test
    void keepsEveryGivenName() {
        Output input = identity(x, o -> o.name("input"));
        Output cast = convert(relu(input), F32, o -> o.name("cast"));
        Output middle = reshape(cast, new long[] {-1}, o -> o.name("middle"));
        Model model =
                simplified(reshape(middle, new long[] {-1, 6}), relu(x, o -> o.name("a")), relu(x, o -> o.name("b")));
        assertThat(model.nodes()).extracting(Node::name).contains("x", "input", "cast", "middle", "a", "b");
        assertThat(nodes(model, "Convert")).isEmpty();
    }

    @Test
    void aRuleHandsOverNamesAndMakesNodesInTheOldScope() {
        Output value;
        try (var _ = graph.scope("block")) {
            Node node = relu(x, o -> o.name("act")).node();
            value = node.withMetadata(Metadata.NONE.withOutput(0, new Metadata.Port(List.of("t"), List.of())))
                    .output();
        }
        Model model = graph.output("y", value).build();
        Model changed = Rewriter.rewrite(
                model, node -> node.op() instanceof Relu(Output data) ? List.of(add(multiply(data, 2), 1)) : null);
        Node heir = changed.output("y").value().node();
        assertThat(heir.toString()).isEqualTo("Add \"block/act\"");
        assertThat(heir.metadata().output(0).names()).containsExactly("t");
        assertThat(changed.nameOf(nodes(changed, "Multiply").getFirst())).isEqualTo("block/Multiply");

        Model wrapped =
                Rewriter.rewrite(model, node -> node.op() instanceof Relu ? List.of(add(node.output(), 1)) : null);
        assertThat(wrapped.output("y").value().node().name()).isNull();
        assertThat(nodes(wrapped, "Relu").getFirst().name()).isEqualTo("block/act");
    }

    @Test
    void handlesAChainOfAMillionNodes() {
        Output value = identity(x);
        for (int i = 0; i < 1_000_000; i++) {
            value = i % 2 == 0 ? relu(value) : identity(value);
        }
        assertThat(simplified(value).nodes()).hasSize(500_001);
    }

    private Model simplified(Output... outputs) {
        for (int i = 0; i < outputs.length; i++) {
            graph.output("y" + i, outputs[i]);
        }
        Model model = Passes.simplify(graph.build());
        assertThat(Passes.simplify(model)).as("a second run").isSameAs(model);
        return model;
    }

    private static int castsLeft(ElementType source, ElementType between, ElementType target) {
        Output value = convert(convert(Parameter.of(source, Shape.of(2)), between), target);
        return ops(Passes.simplify(new ModelBuilder("casts").output("y", value).build()))
                .size();
    }

    private static List<String> ops(Model model) {
        return model.nodes().stream()
                .filter(node -> !node.inputs().isEmpty())
                .map(node -> node.type().name())
                .toList();
    }

    private static List<Node> nodes(Model model, String op) {
        return model.nodes().stream()
                .filter(node -> node.type().name().equals(op))
                .toList();
    }
}
