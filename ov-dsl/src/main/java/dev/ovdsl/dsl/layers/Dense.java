package dev.ovdsl.dsl.layers;

import dev.ovdsl.dsl.Initializer;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.opset.matrix.MatrixOps;
import java.util.Collections;
import java.util.List;

/// Fully connected layers and embedding tables.
public final class Dense {
    private static final Initializer ZEROS = Initializer.constant(0);

    private Dense() {}

    /// `x @ weight.T + bias` over the last axis, from `weight` `[outputs, inputs]` and `bias` `[outputs]`.
    public static Tensor linear(Operand x, Weights weights, long outputs) {
        return linearNoBias(x, weights, outputs).add(weights.get("bias", ZEROS, outputs));
    }

    /// Like [#linear], for a layer that has no bias.
    public static Tensor linearNoBias(Operand x, Weights weights, long outputs) {
        return project(x, weights.get("weight", outputs, features(x)));
    }

    /// Several linear layers of one input as one product, with their results side by side in the last axis.
    public static Tensor linearTogether(Operand x, List<Weights> layers, long outputsEach) {
        return linearTogether(x, layers, Collections.nCopies(layers.size(), outputsEach), true);
    }

    /// Like [#linearTogether(Operand, List, long)], for layers of different widths, with or without biases.
    public static Tensor linearTogether(Operand x, List<Weights> layers, List<? extends Number> outputs, boolean bias) {
        List<long[]> matrices = outputs.stream()
                .map(size -> new long[] {size.longValue(), features(x)})
                .toList();
        List<long[]> vectors =
                outputs.stream().map(size -> new long[] {size.longValue()}).toList();
        Tensor product = project(x, Weights.join(layers, "weight", Initializer.scaled(), matrices));
        return bias ? product.add(Weights.join(layers, "bias", ZEROS, vectors)) : product;
    }

    /// The rows of `weight` `[rows, features]` at the integers `ids`.
    public static Tensor embedding(Operand ids, Weights weights, long rows, long features) {
        return weights.get("weight", Initializer.normal(1), rows, features).gather(ids, 0);
    }

    /// The size of the last axis, or -1, which any weight matches, if it is not known.
    static long features(Operand x) {
        Dim size = x.shape().dim(-1);
        return size.isStatic() ? size.value() : -1;
    }

    private static Tensor project(Operand x, Tensor matrix) {
        return Tensor.of(
                MatrixOps.matMul(Tensor.of(x).cast(matrix.type()), matrix, options -> options.transposeB(true)));
    }
}
