package dev.ovdsl.models.architectures;

import static dev.ovdsl.dsl.layers.Dense.linear;
import static dev.ovdsl.dsl.layers.Norms.batchNorm;
import static dev.ovdsl.dsl.layers.Pools.globalAvgPool;
import static dev.ovdsl.dsl.layers.Pools.maxPool;
import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.layers.Conv;
import dev.ovdsl.dsl.layers.Kernel;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.activation.ActivationOps;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// ResNet (He et al., 2015) with basic or bottleneck blocks, as a classifier or without its head.
public final class ResNet {
    private static final double EPSILON = 1e-5;
    private static final int BOTTLENECK_REDUCTION = 4;

    private final List<Integer> widths;
    private final List<Integer> depths;
    private final boolean bottleneck;
    private final boolean strideComesFirst;
    private final UnaryOperator<Tensor> activation;

    private ResNet(Config config) {
        config.requireClass("ResNetForImageClassification", "ResNetModel");
        widths = config.sizes("hidden_sizes", 256, 512, 1024, 2048);
        depths = config.sizes("depths", 3, 4, 6, 3);
        bottleneck = config.choose("layer_type", "bottleneck", Map.of("basic", false, "bottleneck", true));
        strideComesFirst = config.flag("downsample_in_bottleneck", false);
        activation = config.activation("hidden_act", "relu");
        if (widths.size() != depths.size()) {
            throw config.refusal("hidden_sizes and depths differ in length");
        }
    }

    /// Builds the model of a checkpoint; see [Architecture].
    public static void build(Graph g, Source source) {
        new ResNet(source.config()).build(g, source.config(), source.openWeights());
    }

    private void build(Graph g, Config config, Weights all) {
        Weights weights = all.has("embedder.embedder.convolution.weight") ? all : all.at("resnet");
        Tensor x = g.input("pixel_values", F32, Shape.of("batch", config.size("num_channels", 3), "height", "width"));
        try (var _ = g.scope("stem")) {
            x = activation.apply(convolve(x, weights.at("embedder.embedder"), config.size("embedding_size", 64), 7, 2));
            x = maxPool(x, Kernel.of(3).stride(2).padding(1));
        }
        for (int stage = 0; stage < depths.size(); stage++) {
            boolean halves = stage > 0 || config.flag("downsample_in_first_stage", false);
            Weights blocks = weights.at("encoder.stages").at(stage).at("layers");
            for (int i = 0; i < depths.get(stage); i++) {
                try (var _ = g.scope("stage" + stage + "_block" + i)) {
                    x = block(x, blocks.at(i), widths.get(stage), halves && i == 0 ? 2 : 1);
                }
            }
        }
        if (all.has("classifier.1.weight") || config.texts("architectures").contains("ResNetForImageClassification")) {
            g.output("logits", linear(globalAvgPool(x), all.at("classifier.1"), -1));
        } else {
            g.output("last_hidden_state", x);
        }
    }

    private Tensor block(Tensor x, Weights weights, int width, int stride) {
        boolean keepsShape = stride == 1 && x.shape().dim(1).is(width);
        Tensor shortcut = keepsShape ? x : convolve(x, weights.at("shortcut"), width, 1, stride);
        Weights layers = weights.at("layer");
        Tensor residual = bottleneck ? bottleneck(x, layers, width, stride) : basic(x, layers, width, stride);
        return activation.apply(residual.add(shortcut));
    }

    private static Tensor basic(Tensor x, Weights layers, int width, int stride) {
        return convolve(relu(convolve(x, layers.at(0), width, 3, stride)), layers.at(1), width, 3, 1);
    }

    private Tensor bottleneck(Tensor x, Weights layers, int width, int stride) {
        int narrow = width / BOTTLENECK_REDUCTION;
        Tensor reduced = relu(convolve(x, layers.at(0), narrow, 1, strideComesFirst ? stride : 1));
        Tensor mixed = relu(convolve(reduced, layers.at(1), narrow, 3, strideComesFirst ? 1 : stride));
        return convolve(mixed, layers.at(2), width, 1, 1);
    }

    private static Tensor convolve(Tensor x, Weights weights, int width, int size, int stride) {
        Conv conv =
                Conv.of(width, Kernel.of(size).stride(stride).padding(size / 2)).noBias();
        return batchNorm(conv.apply(x, weights.at("convolution")), weights.at("normalization"), EPSILON);
    }

    /// Inside a block `transformers` uses ReLU whatever `hidden_act` says. The bare op fuses into the convolution.
    private static Tensor relu(Tensor x) {
        return Tensor.of(ActivationOps.relu(x));
    }
}
