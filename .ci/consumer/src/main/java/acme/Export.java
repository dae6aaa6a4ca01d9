package acme;

import static dev.ovdsl.ops.ElementType.F32;

import acme.ops.OpsOps;
import acme.ops.Sharpen;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import java.nio.file.Path;

/// Writes a model to the file that is named, and one with the user's op beside it.
final class Export {
    private Export() {}

    static void main(String[] args) {
        var g = new Graph("dense");
        Tensor x = g.input("x", F32, Shape.of("batch", 2));
        Tensor y = x.matmul(new float[][] {{1, -1}, {2, -2}}).add(0.5).relu();
        Ir.write(g.output("y", y).build(), Path.of(args[0]));

        var custom = new Graph("custom");
        Path file = Path.of(args[0]).resolveSibling("custom.xml");
        Ir.write(custom.output("y", OpsOps.sharpen(custom.input("x", F32, Shape.of(2)), 3)).build(), file);
        if (Ir.read(file).nodes().stream().noneMatch(node -> node.op() instanceof Sharpen)) {
            throw new AssertionError("The reader did not find the op's library");
        }
    }
}
