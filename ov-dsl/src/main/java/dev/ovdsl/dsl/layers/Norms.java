package dev.ovdsl.dsl.layers;

import dev.ovdsl.dsl.Initializer;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.opset.normalization.NormalizationOps;
import java.util.List;

/// Normalisation layers.
public final class Norms {
    private Norms() {}

    /// Gives the last axis mean 0 and variance 1, then scales it by `weight` and shifts it by `bias`.
    public static Tensor layerNorm(Operand x, Weights weights, double epsilon) {
        long features = Dense.features(x);
        return Tensor.of(NormalizationOps.mvn(x, List.of(-1), epsilon))
                .mul(weights.get("weight", Initializer.constant(1), features))
                .add(weights.get("bias", Initializer.constant(0), features));
    }
}
