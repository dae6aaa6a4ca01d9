package dev.ovdsl.cli;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// The run from which the scripts record the JVM's ahead-of-time cache, in a scratch folder. Every later start finds the
/// classes that it touches loaded and linked.
public final class Training {
    private Training() {}

    /// Builds, exports, reads and runs a small model.
    public static void main(String[] args) {
        var g = new ModelBuilder("training");
        Output x = g.input("x", F32, Shape.of("batch", 2));
        Output y = Opset.call("MatMul", List.of(x, new float[][] {{1}, {2}}), Map.of())
                .getFirst();
        Model model = g.output("y", y).build();
        Path xml = Path.of("training.xml");
        Ir.write(model, xml);
        try (var core = Core.create();
                var compiled = core.compile(xml, "CPU")) {
            IO.println(compiled.run(Map.of("x", NdArray.of(new float[] {1, 2}, 1, 2))));
        }
    }
}
