package dev.ovdsl.ops.ir;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.activation.ActivationOps.clamp;
import static dev.ovdsl.ops.opset.activation.ActivationOps.relu;
import static dev.ovdsl.ops.opset.activation.ActivationOps.softmax;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.control.ControlOps.assign;
import static dev.ovdsl.ops.opset.shape.ShapeOps.assumeShape;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.MappedFile;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IrWriteTest {
    @TempDir
    Path dir;

    private final ModelBuilder g = new ModelBuilder("model");
    private final Output x = g.input("x", F32, Shape.of("batch", 1000));

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "tr-TR", "ar-EG"})
    void theLocaleChangesNoByte(String tag) throws IOException {
        byte[] expected = Ir.encode(fractions()).xml();
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            Ir.write(fractions(), dir.resolve("a.xml"));
            Ir.write(Ir.read(dir.resolve("a.xml")), dir.resolve("b.xml"));
        } finally {
            Locale.setDefault(usual);
        }
        assertThat(dir.resolve("a.xml")).hasBinaryContent(expected);
        assertThat(Files.readString(dir.resolve("b.xml")))
                .isEqualTo(new String(expected, UTF_8))
                .contains("min=\"-inf\" max=\"1234.5\"", "element_type=\"f32\"");
    }

    @Test
    void defaultsAndSizesAreWrittenToo() {
        assertThat(xml(g.output("y", add(x, x)).build()))
                .contains("<data auto_broadcast=\"numpy\"/>")
                .contains("<port id=\"1\" precision=\"FP32\"><dim>-1</dim><dim>1000</dim></port></input>");
    }

    @Test
    void weightsAreStoredOnceAndAligned() throws IOException {
        Path file = Files.write(dir.resolve("weights"), new byte[4003]);
        NdArray large = NdArray.allocate(F32, 1000);
        Output sum = add(add(x, 1.5), 1.5);
        sum = add(add(sum, large), large.reshape(1, 1000));
        for (int i = 0; i < 2; i++) {
            sum = add(sum, NdArray.mapped(F32, MappedFile.open(file), 3, 1000));
        }
        Model model = g.output("y", sum).build();

        EncodedModel encoded = Ir.encode(model);
        Ir.write(model, dir.resolve("m.xml"));

        assertThat(encoded.weightBytes()).isEqualTo(4096 + 4000);
        assertThat(xml(model)).contains("offset=\"0\"", "offset=\"64\"", "offset=\"4096\"");
        MemorySegment copy = MemorySegment.ofArray(new byte[8096]).fill((byte) 7);
        encoded.copyWeightsTo(copy);
        assertThat(dir.resolve("m.bin")).hasBinaryContent(copy.toArray(JAVA_BYTE));
    }

    @Test
    void anOutputGetsAnIdentityOnlyWhereItsNameWouldBeLost() {
        Output shared = relu(x);
        g.output("x", x).output("alone", relu(shared)).output("a", shared).output("b", shared);
        Ir.write(g.output("copy", assumeShape(x, Shape.of(2, 1000))).build(), dir.resolve("m.xml"));

        assertThat(Ir.read(dir.resolve("m.xml")).outputs())
                .extracting(port -> port.name() + " " + port.value().node().type())
                .containsExactly("x Parameter", "alone Relu", "a Identity", "b Identity", "copy Identity");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nul\0", "bell\u0007", "half\ud83d", "not\uffff"})
    void textThatXmlCannotHoldIsRefusedBeforeAnyFileIsTouched(String text) {
        Model plain = g.output("y", relu(x)).build();
        List<Model> models = List.of(
                plain.withInfo(RtInfo.entry("note", text)),
                plain.withInfo(RtInfo.group(text, List.of())),
                new ModelBuilder(text)
                        .output("y", Constant.of(NdArray.scalar(F32, 1)))
                        .build(),
                g.output("z", relu(x, o -> o.name(text))).build());
        for (Model model : models) {
            assertThatThrownBy(() -> Ir.write(model, dir.resolve("new/m.xml")))
                    .isInstanceOf(OvException.class)
                    .hasMessageContaining("XML");
        }
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void anAssignWithoutAReadValueIsRefused() {
        Model model = g.output("y", relu(x)).sink(assign(x, "lost").node()).build();
        assertThatThrownBy(() -> Ir.encode(model)).hasMessageContaining("\"lost\" is assigned, but nothing uses");
    }

    @Test
    void theMinimumReleaseFollowsOpsAndTypes() {
        assertThat(Ir.minimumRelease(g.output("y", softmax(x)).build())).hasToString("2022.1");
        g.output("table", Constant.of(NdArray.allocate(ElementType.NF4, 2)));
        assertThat(Ir.minimumRelease(g.build())).hasToString("2023.2");
        assertThat(Ir.minimumRelease(g.output("needsIdentity", x).build())).hasToString("2025.0");
    }

    private static Model fractions() {
        var graph = new ModelBuilder("fractions");
        Output input = graph.input("input", F32, Shape.of("items=1..1000", 12345));
        return graph.output("y", clamp(add(input, 0.5), Double.NEGATIVE_INFINITY, 1234.5))
                .build();
    }

    private static String xml(Model model) {
        return new String(Ir.encode(model).xml(), UTF_8);
    }
}
