package dev.ovdsl.dsl.layers;

import dev.ovdsl.dsl.Initializer;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.normalization.NormalizationOps;
import dev.ovdsl.ops.opset.reduction.ReductionOps;
import java.util.List;

/// Normalisation layers.
public final class Norms {
    private static final Initializer ONES = Initializer.constant(1);
    private static final Initializer ZEROS = Initializer.constant(0);

    private Norms() {}

    /// Gives the last axis mean 0 and variance 1, then scales it by `weight` and shifts it by `bias`.
    public static Tensor layerNorm(Operand x, Weights weights, double epsilon) {
        long features = Dense.features(x);
        return Tensor.of(NormalizationOps.mvn(x, List.of(-1), epsilon))
                .mul(weights.get("weight", ONES, features))
                .add(weights.get("bias", ZEROS, features));
    }

    /// Divides the last axis by its root mean square, then scales it by `weight`.
    public static Tensor rmsNorm(Operand x, Weights weights, double epsilon) {
        // The plugins know the norm by exactly these ops.
        Output meanSquare =
                ReductionOps.reduceMean(ArithmeticOps.power(x, 2), List.of(-1), options -> options.keepDims(true));
        return Tensor.of(ArithmeticOps.divide(x, ArithmeticOps.sqrt(ArithmeticOps.add(meanSquare, epsilon))))
                .mul(weights.get("weight", ONES, Dense.features(x)));
    }

    /// Normalises each channel (axis 1) by `running_mean` and `running_var`, then applies `weight` and `bias`.
    public static Tensor batchNorm(Operand x, Weights weights, double epsilon) {
        long channels = Conv.channels(x);
        return Tensor.of(NormalizationOps.batchNormInference(
                x,
                weights.get("weight", ONES, channels),
                weights.get("bias", ZEROS, channels),
                weights.get("running_mean", ZEROS, channels),
                weights.get("running_var", ONES, channels),
                options -> options.epsilon(epsilon)));
    }

    /// Gives each of `groups` runs of channels (axis 1) mean 0 and variance 1, then applies `weight` and `bias`.
    public static Tensor groupNorm(Operand x, Weights weights, int groups, double epsilon) {
        long channels = Conv.channels(x);
        return Tensor.of(NormalizationOps.groupNormalization(
                x,
                weights.get("weight", ONES, channels),
                weights.get("bias", ZEROS, channels),
                groups,
                options -> options.epsilon(epsilon)));
    }
}
