package dev.ovdsl.examples;

import static dev.ovdsl.ops.ElementType.F32;

import com.google.common.primitives.Floats;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Builds a classifier for iris flowers, exports it as IR and runs it on the CPU.
///
/// It scores a flower by its distance to each species' average measurements, which come from Anderson's iris data as
/// Fisher published them in 1936.
public final class Quickstart {
    private static final List<String> SPECIES = List.of("setosa", "versicolor", "virginica");

    /// Sepal length and width, petal length and width, in centimetres.
    private static final float[][] AVERAGES = {
        {5.006f, 3.428f, 1.462f, 0.246f}, {5.936f, 2.770f, 4.260f, 1.326f}, {6.588f, 2.974f, 5.552f, 2.026f}
    };

    private static final float[] SPREAD = {0.51f, 0.34f, 0.43f, 0.20f};

    private Quickstart() {}

    /// Takes the folder for the export; by default a temporary one.
    public static void main(String[] args) throws IOException {
        var g = new Graph("iris");
        Tensor flowers = g.input("flowers", F32, Shape.of("batch", 4));
        Tensor distances =
                flowers.unsqueeze(1).sub(AVERAGES).div(SPREAD).square().sum(-1);
        Model model = g.output("probabilities", distances.mul(-0.5).softmax(-1)).build();

        Path xml = (args.length > 0 ? Path.of(args[0]) : Files.createTempDirectory("iris")).resolve("iris.xml");
        Ir.write(model, xml);
        IO.println("Exported " + xml);

        float[] measured = {5.1f, 3.5f, 1.4f, 0.2f, 6.0f, 2.9f, 4.5f, 1.5f, 6.7f, 3.0f, 5.2f, 2.3f};
        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            NdArray results = Objects.requireNonNull(
                    compiled.run(Map.of("flowers", NdArray.of(measured, 3, 4))).get("probabilities"));
            for (int flower = 0; flower < 3; flower++) {
                float[] row = results.slice(flower, flower + 1).toFloatArray();
                int best = Floats.indexOf(row, Floats.max(row));
                IO.println("Flower " + flower + " is " + SPECIES.get(best) + " (" + Math.round(100 * row[best]) + "%)");
            }
        }
    }
}
