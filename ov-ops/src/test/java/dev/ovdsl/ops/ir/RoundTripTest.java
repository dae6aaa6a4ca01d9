package dev.ovdsl.ops.ir;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.activation.ActivationOps.relu;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.control.ControlOps.assign;
import static dev.ovdsl.ops.opset.control.Variables.readValue;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.custom.CustomOps;
import dev.ovdsl.ops.ir.custom.Repeat;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
    @TempDir
    Path dir;

    private final ModelBuilder g = new ModelBuilder("model");
    private final Output x = g.input("x", F32, Shape.of("batch", "tokens=1..512", "?", 3));

    @ParameterizedTest
    @EnumSource
    void constantsKeepTheirBits(ElementType type) {
        var bits = new byte[1 << 15];
        new Random(1).nextBytes(bits);
        for (int size : new int[] {0, 1, 7, 3001}) {
            NdArray array = type == ElementType.STRING
                    ? NdArray.of(
                            new Random(size).ints(size).mapToObj(i -> "é" + i).toArray(String[]::new), size)
                    : NdArray.wrap(type, MemorySegment.ofArray(bits), size);
            Model read = roundTrip(
                    new ModelBuilder("c").output("y", Constant.of(array)).build());
            assertThat(read.output("y").value().constant()).isEqualTo(array);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b", "<\"&'>", " padded ", "tab\tline\nreturn\r", "名前 😀", "back\\", "a\\,b", "&amp;"})
    void textStaysText(String text) {
        var graph = new ModelBuilder(text);
        Output input = graph.input("in" + text, F32, Shape.SCALAR);
        graph.output(text, relu(input, o -> o.name(text)));

        Model read = roundTrip(graph.build().withInfo(RtInfo.entry(text, text)));

        assertThat(read.name()).isEqualTo(text);
        assertThat(read.inputs().getFirst().name()).isEqualTo("in" + text);
        assertThat(read.output(text).value().node().name()).isEqualTo(text);
        assertThat(read.info()).containsExactly(RtInfo.entry(text, text));
    }

    @Test
    void sizesKeepTheirNamesAndBounds() {
        Output past = readValue(null, "past", F32, Shape.of("batch", 1, "seen", 3));
        g.output("y", relu(x)).output("past", past).sink(assign(past, "past").node());

        Model read = roundTrip(g.build());

        assertThat(read.output("y").shape()).hasToString("[batch, tokens=1..512, ?, 3]");
        assertThat(read.output("past").shape()).isEqualTo(past.shape());
        assertThat(read.sinks()).hasSize(1);
        assertThat(read.nodes()).allMatch(node -> node.metadata().isEmpty() && node.graph() == null);
    }

    @Test
    void metadataSurvivesExceptForNamesThatWouldHideAPort() {
        var layout = List.of(RtInfo.layout("[N,H,W,C]"));
        var inner = new Metadata(
                List.of(RtInfo.attribute("precise"), RtInfo.userData("origin", "layer 0")),
                List.of(new Metadata.Port(List.of(), layout)),
                List.of(new Metadata.Port(List.of("hidden", "also"), layout)));
        Node last = relu(relu(x).node().withMetadata(inner).output()).node();
        last = last.withMetadata(Metadata.NONE.withOutput(0, new Metadata.Port(List.of("a", "x", "z"), List.of())));
        RtInfo options = RtInfo.group("runtime_options", List.of(RtInfo.entry("KV_CACHE_PRECISION", "f32")));

        Model read = roundTrip(g.output("m", last.output()).build().withInfo(options));

        Node result = read.output("m").value().node();
        assertThat(result.metadata().output(0).names()).containsExactly("z");
        assertThat(result.inputs().getFirst().node().metadata()).isEqualTo(inner);
        assertThat(read.runtimeOptions()).containsEntry("KV_CACHE_PRECISION", "f32");
    }

    @Test
    void aUsersOwnOpSurvives() {
        Model read = roundTrip(
                g.output("y", CustomOps.repeat(x, 2, o -> o.note("a <b>"))).build());

        Output y = read.output("y").value();
        assertThat(y.node().op()).isEqualTo(new Repeat(read.input("x").value(), 2, "a <b>"));
        assertThat(y.shape().dim(0)).hasToString("2*batch");
    }

    @Test
    void anOpenScopeDoesNotReachIntoAFile() {
        Ir.write(g.output("y", relu(x)).build(), dir.resolve("m.xml"));
        Model read;
        try (var _ = Scope.open("outer");
                var _ = Scope.openBody()) {
            read = Ir.read(dir.resolve("m.xml"));
        }
        assertThat(read.nodes()).extracting(Node::name).containsExactly("x", "Relu");
        assertThat(relu(read.output("y")).shape()).isEqualTo(x.shape());
    }

    @Test
    void aModelCanReplaceTheFilesThatItWasReadFrom() {
        NdArray weights =
                NdArray.of(new Random(2).doubles(3000).toArray(), 1000, 3).cast(F32);
        Model again = roundTrip(roundTrip(g.output("y", add(x, weights)).build()));

        NdArray read = again.output("y").value().node().inputs().getLast().constant();
        assertThat(read).isEqualTo(weights);
        assertThat(read.region()).isPresent();
    }

    @Test
    void aMillionOpsInARowNeedNoDeepStack() {
        var graph = new ModelBuilder("deep");
        Output h = graph.input("x", F32, Shape.SCALAR);
        for (int i = 0; i < 1_000_000; i++) {
            h = relu(h);
        }
        assertThat(roundTrip(graph.output("y", h).build()).nodes().size()).isEqualTo(1_000_001);
    }

    private Model roundTrip(Model model) {
        Path xml = dir.resolve("a folder/m.xml");
        Ir.write(model, xml);
        return Ir.read(xml);
    }
}
