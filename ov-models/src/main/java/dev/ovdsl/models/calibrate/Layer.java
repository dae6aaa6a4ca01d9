package dev.ovdsl.models.calibrate;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.compress.WeightUse;
import dev.ovdsl.ops.opset.convolution.Convolution;
import dev.ovdsl.ops.opset.matrix.MatMul;
import java.util.List;
import java.util.function.UnaryOperator;

/// A MatMul or a convolution whose input can be quantised.
sealed interface Layer permits DenseLayer, ConvolutionLayer {
    int LEVELS = 256;
    /// The variance of rounding, in squared steps.
    double ROUNDING = 1.0 / 12;

    /// The layers among the weight uses of `node`: none or one.
    static List<Layer> of(Node node) {
        return WeightUse.of(node).stream()
                .filter(use -> use.port() == 1
                        && use.value().type() == F32
                        && use.matrix().size() < Integer.MAX_VALUE / 2)
                .<Layer>mapMulti((use, found) -> {
                    if (use.role() == WeightUse.Role.DENSE
                            && node.op() instanceof MatMul product
                            && !product.transposeA()) {
                        found.accept(
                                new DenseLayer(use, new Channels(use.matrix().columns())));
                    } else if (node.op() instanceof Convolution) {
                        found.accept(new ConvolutionLayer(use, new Channels(1)));
                    }
                })
                .toList();
    }

    WeightUse use();

    /// What the input held on the samples.
    Channels seen();

    /// The layer in 8 bits, once the samples are [#seen].
    Quantized quantize();

    default Output input() {
        return use().user().inputs().getFirst();
    }

    /// A layer in 8 bits.
    ///
    /// @param noise the estimated power of the rounding error in its result, as a share of the result's own
    /// @param build gives the result from the float input
    record Quantized(Layer layer, double noise, UnaryOperator<Tensor> build) {}
}
