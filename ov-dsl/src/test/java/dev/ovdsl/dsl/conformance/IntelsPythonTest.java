package dev.ovdsl.dsl.conformance;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.control.ControlOps.assign;
import static dev.ovdsl.ops.opset.control.Variables.readValue;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What we write means the same to Intel's Python package. */
@Tag("python")
class IntelsPythonTest {
    private static final String RUN_CASES = """
            import pathlib, sys
            import numpy as np, openvino as ov
            from safetensors.numpy import load_file
            files = list(pathlib.Path(sys.argv[1]).glob("*.xml"))
            for xml in files:
                tensors = load_file(pathlib.Path(sys.argv[2], xml.stem + ".safetensors"))
                model = ov.Core().compile_model(xml, "CPU", {"EXECUTION_MODE_HINT": "ACCURACY"})
                results = model({port: tensors["input/" + port.any_name] for port in model.inputs})
                for port in model.outputs:
                    expected = tensors["output/" + port.any_name]
                    np.testing.assert_allclose(results[port], expected, 1e-3, 1e-4, err_msg=xml.name, strict=True)
            print(len(files), "cases")
            """;

    private static final String SAVE_AGAIN = """
            import sys, openvino as ov
            model = ov.Core().read_model(sys.argv[1])
            ov.save_model(model, sys.argv[2], compress_to_fp16=False)
            print([port.any_name for port in ov.Core().compile_model(model, "CPU").outputs])
            """;

    @TempDir
    Path dir;

    @Test
    void bodiesStateAndNamesSurvive() throws Exception {
        Path cases = RunConformanceTest.root().resolve("structure");
        int count = 0;
        try (var files = Files.newDirectoryStream(cases, "{if,loop,iterator,state,meta,io}_*.xml")) {
            for (Path xml : files) {
                Ir.write(Ir.read(xml), dir.resolve(xml.getFileName()));
                count++;
            }
        }
        assertThat(count).isPositive();
        assertThat(python(RUN_CASES, dir, cases)).isEqualTo(count + " cases");
    }

    @Test
    void namesOfOutputsAndSizesSurviveIntelsWriter() throws Exception {
        var g = new ModelBuilder("names");
        Output x = g.input("x", F32, Shape.of("batch", "tokens=1..8"));
        Output total = readValue(x, "total", F32, Shape.of("rows", "?"));
        Output sum = add(x, total);
        g.output("b", sum).output("a, too", sum).output("copy", x).output("old", total);
        Ir.write(g.sink(assign(sum, "total").node()).build(), dir.resolve("ours.xml"));

        String shown = python(SAVE_AGAIN, dir.resolve("ours.xml"), dir.resolve("theirs.xml"));

        assertThat(shown).isEqualTo("['b', 'a, too', 'copy', 'old']");
        Model read = Ir.read(dir.resolve("theirs.xml"));
        assertThat(read.input("x").shape()).isEqualTo(x.shape());
        assertThat(read.output("old").shape()).isEqualTo(total.shape());
    }

    private static String python(String script, Path first, Path second) throws Exception {
        return Programs.output(Programs.python("-c", script, first, second)).strip();
    }
}
