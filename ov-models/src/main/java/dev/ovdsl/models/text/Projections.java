package dev.ovdsl.models.text;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.arithmetic.Multiply;
import dev.ovdsl.ops.opset.conversion.Convert;
import dev.ovdsl.ops.opset.matrix.MatMul;
import dev.ovdsl.ops.opset.shape.Reshape;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.opset.shape.VariadicSplit;
import dev.ovdsl.ops.pass.Rewriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Takes apart a product whose result is split at once, as an MLP's gate and up projections are.
///
/// One product is better for one token. For many, the split copies them all, and keeps the activation out of the
/// product's kernel.
final class Projections {
    private Projections() {}

    static Model separate(Model model) {
        return Rewriter.rewrite(model, Projections::separate);
    }

    private static @Nullable List<Output> separate(Node node) {
        if (!(node.op() instanceof VariadicSplit split
                && split.data().node().op() instanceof MatMul(Output x, Output weight, boolean _, boolean byRows)
                && byRows
                && weight.shape().hasRank()
                && weight.shape().rank() == 2)) {
            return null;
        }
        var parts = new ArrayList<Output>();
        long start = 0;
        for (Output part : node.outputs()) {
            Dim width = part.shape().dim(-1);
            boolean narrower =
                    width.isStatic() && !width.canBe(split.data().shape().dim(-1));
            Output rows = narrower ? rows(weight, start, start + width.value()) : null;
            if (rows == null) {
                return null;
            }
            parts.add(split.data()
                    .node()
                    .labelled(null)
                    .withInputs(List.of(x, rows))
                    .output());
            start += width.value();
        }
        return parts;
    }

    /// Some rows of a weight, stored and decompressed as it is; null if it is made in another way.
    private static @Nullable Output rows(Output weight, long from, long to) {
        Node node = weight.node();
        if (node.op() instanceof Constant(NdArray array)) {
            return Constant.of(array.slice(from, to));
        }
        if (!(node.op() instanceof Convert || node.op() instanceof Multiply || node.op() instanceof Reshape)) {
            return null;
        }
        var inputs = new ArrayList<Output>();
        for (Output input : node.op() instanceof Reshape op ? List.of(op.data()) : node.inputs()) {
            boolean alike = input.shape().rank() > 1
                    && input.shape().dim(0).equals(weight.shape().dim(0));
            Output part = alike ? rows(input, from, to) : null;
            if (part == null) {
                return null;
            }
            inputs.add(part);
        }
        return node.op() instanceof Reshape
                ? ShapeOps.reshape(
                        inputs.getFirst(),
                        weight.shape().with(0, Dim.of(to - from)).toLongArray())
                : node.labelled(null).withInputs(inputs).output();
    }
}
