package dev.ovdsl.ops.ir;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.opset.control.ReadValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrReadTest {
    private static final String SUM = """
            <?xml version="1.0"?>
            <net name="sum" version="11">
            <layers>
            <layer id="9" name="out" type="Result" version="opset1"><input><port id="0"/></input></layer>
            <layer id="0" name="in" type="Parameter" version="opset1"><data shape="?,2" element_type="f32"/>
              <output><port id="0" precision="FP32" names="x,input"/></output></layer>
            <layer id="1" name="c" type="Const" version="opset1"><data element_type="f32" shape="2" offset="1" size="8"/>
              <output><port id="0" precision="FP32"/></output></layer>
            <layer id="2" name="sum" type="Add" version="opset1"><data auto_broadcast="NUMPY" unheard="of"/>
              <input><port id="0"/><port id="1"/></input>
              <output><port id="2" precision="I8" names="y"><dim>77</dim></port></output></layer>
            </layers>
            <edges>
            <edge from-layer="0" from-port="0" to-layer="2" to-port="0"/>
            <edge from-layer="1" from-port="0" to-layer="2" to-port="1"/>
            <edge from-layer="2" from-port="2" to-layer="9" to-port="0"/>
            </edges>
            </net>
            """;

    private static final String LOOP = """
            <net name="loop" version="11"><layers>
            <layer id="0" name="x" type="Parameter" version="opset1"><data shape="5,2" element_type="f16"/>
              <output><port id="0" names="x"/></output></layer>
            <layer id="1" name="walk" type="TensorIterator" version="opset1">
              <input><port id="0"/></input><output><port id="1" names="y"/></output>
              <port_map><input external_port_id="0" internal_layer_id="4" axis="0"/>
                <output external_port_id="1" internal_layer_id="7" axis="1"/></port_map><back_edges/>
              <body><layers>
                <layer id="4" name="p" type="Parameter" version="opset1"><data shape="..." element_type="dynamic"/>
                  <output><port id="0" precision="UNSPECIFIED"/></output></layer>
                <layer id="7" name="p" type="Result" version="opset1"><input><port id="0"/></input></layer>
              </layers><edges><edge from-layer="4" from-port="0" to-layer="7" to-port="0"/></edges></body></layer>
            <layer id="2" name="y" type="Result" version="opset1"><input><port id="0"/></input></layer>
            </layers><edges><edge from-layer="0" from-port="0" to-layer="1" to-port="0"/>
            <edge from-layer="1" from-port="1" to-layer="2" to-port="0"/></edges></net>
            """;

    @TempDir
    Path dir;

    private Path xml;

    @BeforeEach
    void writeWeights() throws IOException {
        xml = dir.resolve("m.xml");
        Files.write(dir.resolve("m.bin"), new byte[9]);
    }

    @Test
    void typesAndShapesAreInferredAgainAndPortsAreNamedAsTheRuntimeShowsThem() throws IOException {
        assertThat(read(SUM)).hasToString("Model \"sum\" [input: f32[?, 2]] -> [y: f32[?, 2]]");
        assertThat(Ir.encode(read(SUM)).xml()).asString(UTF_8).contains("names=\"input,x\"");
        assertThat(read(SUM.replaceAll("names=\"[a-z,]*\"", "")))
                .hasToString("Model \"sum\" [in: f32[?, 2]] -> [sum: f32[?, 2]]");
        assertThat(read(SUM.replace("names=\"y\"", "names=\"input\""))
                        .outputs()
                        .getFirst()
                        .name())
                .isEqualTo("input_1");
    }

    @Test
    void theWayAFileWasSavedChangesNothing() throws IOException {
        byte[] expected = Ir.encode(read(SUM)).xml();
        List<String> variants = List.of(
                "\ufeff" + SUM,
                SUM.replace("\n", "\r\n"),
                SUM.replace("\n", "\n\t <!-- note -->").replace('"', '\''),
                SUM.replaceAll("<layer (id=\"\\d\") (.*?version=\"opset1\")", "<layer $2 $1"),
                SUM.replaceAll("(?s)(<layers>.*</layers>)\n(<edges>.*</edges>)", "$2$1"),
                SUM.replace("type=\"Add\" version=\"opset1\"", "type=\"ADD\" version=\"opset13\""),
                SUM.replace("</layers>", "<layer id=\"5\" type=\"Unused\" version=\"x\"/></layers>"));
        for (String variant : variants) {
            assertThat(variant).isNotEqualTo(SUM);
            assertThat(Ir.encode(read(variant)).xml()).as(variant).isEqualTo(expected);
        }
        assertThat(Ir.encode(Ir.read(Files.writeString(xml, SUM, UTF_16))).xml())
                .isEqualTo(expected);
    }

    @Test
    void anUnknownLayerKeepsItsPortsAndAttributes() throws IOException {
        Ir.write(read(SUM.replace("type=\"Add\" version=\"opset1\"", "type=\"Mix\" version=\"extension\"")), xml);

        Node node = Ir.read(xml).output("y").value().node();
        assertThat(node.output().tensorType()).hasToString("i8[77]");
        assertThat(node.withInputs(node.inputs().reversed()).type().irType()).isEqualTo("Mix");
        assertThat(Files.readString(xml))
                .contains("type=\"Mix\" version=\"extension\"", "<data auto_broadcast=\"NUMPY\" unheard=\"of\"/>");
    }

    @Test
    void aBodyTakesItsTypesAndShapesFromOutside() throws IOException {
        Files.delete(dir.resolve("m.bin"));
        assertThat(read(LOOP).output("y").value().tensorType()).hasToString("f16[1, 10]");
    }

    @Test
    void anOldVariableHasTheTypeAndShapeOfItsInitialValue() throws IOException {
        Model model = read(SUM.replace("type=\"Add\" version=\"opset1\"", "type=\"ReadValue\" version=\"opset3\"")
                .replace("unheard", "variable_id")
                .replace("<port id=\"0\"/><port id=\"1\"/>", "<port id=\"1\"/>")
                .replace("<edge from-layer=\"0\" from-port=\"0\" to-layer=\"2\" to-port=\"0\"/>", ""));

        assertThat(model.output("y").value().node().op()).isInstanceOf(ReadValue.class);
        assertThat(model.output("y").value().tensorType()).hasToString("f32[2]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version="11"           | version="10"              | 2  | IR version 10, and ovdsl reads version 11. Convert
            <net name              | <html name                | 2  | does not start with <net>
            <net name              | <!DOCTYPE net []><net name | 2 | DOCTYPE
            name="sum" version     | name="&secret;" version   | 2  | damaged
            </net>                 | ''                        | 19 | damaged
            <layer id="1"          | <layer id="0"             | 7  | layer "c": its id, 0, is also that of layer "in"
            <layer id="1"          | <layer id="one"           | 7  | id must be a whole number
            from-layer="1"         | from-layer="4"            | 15 | layer 4, which does not exist
            to-port="1"            | to-port="3"               | 15 | input port 3 of layer "sum"
            to-port="1"            | to-port="0"               | 15 | two edges lead to port 0
            <edge from-layer="1"   | <old from-layer="1"       | 9  | layer "sum": no edge leads to its input 1
            ="1" from-port="0"     | ="2" from-port="2"        | 9  | layer "sum": it is part of a cycle
            type="Result"          | type="ReLU"               | 1  | no Result
            shape="?,2"            | shape="?,3"               | 9  | layer "sum": Add:
            shape="?,2"            | shape="-2"                | 5  | is not a size
            2" element_type="f32"  | 2" element_type="dynamic" | 5  | element_type is left open
            "NUMPY"                | "yes"                     | 9  | auto_broadcast must be one of
            offset="1"             | offset="2"                | 7  | lie outside
            offset="1"             | offset="-1"               | 7  | lie outside
            size="8"               | size="4"                  | 7  | needs 8 bytes
            shape="2"              | shape="9999999999,9999999999" | 7 | layer "c"
            """)
    void aBadFileIsRefusedWithItsPlaceAndCause(String good, String bad, int line, String cause) {
        assertThatThrownBy(() -> read(SUM.replace(good, bad)))
                .isInstanceOf(IrException.class)
                .hasMessageStartingWith(xml + ":" + line + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void missingWeightsAreNamed() throws IOException {
        Files.delete(dir.resolve("m.bin"));
        assertThatThrownBy(() -> read(SUM)).hasMessageContaining(dir.resolve("m.bin") + ", which does not exist");
    }

    @Test
    void theWrongFileIsNamed() {
        assertThatThrownBy(() -> Ir.read(dir)).hasMessageContaining("give the .xml file in it");
        assertThatThrownBy(() -> Ir.read(dir.resolve("m.bin"))).hasMessageContaining("give the .xml file beside it");
    }

    @Test
    void inputPastALimitIsRefused() {
        String layer = "<layers><layer id='0' type='Loop' version='opset5'><body>";
        assertThatThrownBy(() -> read("<net version='11'>" + layer.repeat(10_000)))
                .hasMessageContaining("than 64 deep");
        assertThatThrownBy(() -> read("<net version='11'><rt_info>" + "<a>".repeat(100_000)))
                .hasMessageContaining("than 256 deep");
        assertThatThrownBy(() -> read(SUM.replace("?,2", "1,".repeat(64) + 2))).hasMessageContaining("0 to 64 axes");
        assertThatThrownBy(() -> read(SUM.replace("NUMPY", "9".repeat(100_000))))
                .hasMessageContaining("longer than");
    }

    @Test
    void damageOfAnyKindGivesOnlyAnIrException() throws IOException {
        var random = new Random(3);
        String[] tokens = {"", "-1", "0", "1", "2", "7", "99999999999", "Result", "Parameter", "If", "Loop", "Assign"};
        int refused = 0;
        for (int round = 0; round < 2000; round++) {
            String[] parts = (round % 2 == 0 ? SUM : LOOP).split("\"", -1);
            parts[1 + 2 * random.nextInt(parts.length / 2)] = tokens[random.nextInt(tokens.length)];
            byte[] bytes = String.join("\"", parts).getBytes(UTF_8);
            if (round % 5 == 0) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            try {
                Ir.encode(Ir.read(Files.write(xml, bytes)));
            } catch (IrException e) {
                assertThat(e).hasMessageStartingWith(xml + ":").hasMessageNotContaining("java.lang");
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 1900);
    }

    private Model read(String text) throws IOException {
        return Ir.read(Files.writeString(xml, text));
    }
}
