package dev.ovdsl.benchmarks;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import java.nio.file.Path;

/// Exports a product of the matrices `0`, `1`, ... of a safetensors file. Arguments: that file, the XML to write.
final class LargeExport {
    private LargeExport() {}

    static void main(String[] args) {
        var weights = Weights.open(Path.of(args[0]));
        var g = new Graph("large");
        Tensor h = g.input("x", F32, Shape.of(1, weights.array("0").dims()[0]));
        for (int layer = 0; weights.has(Integer.toString(layer)); layer++) {
            h = h.matmul(weights.get(Integer.toString(layer)));
        }
        Ir.write(g.output("y", h).build(), Path.of(args[1]));
    }
}
