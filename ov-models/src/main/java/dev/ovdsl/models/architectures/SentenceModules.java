package dev.ovdsl.models.architectures;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.layers.Dense;
import dev.ovdsl.dsl.layers.Norms;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.opset.normalization.NormalizationOps;
import dev.ovdsl.ops.opset.normalization.NormalizeL2;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// The steps that a sentence-transformers checkpoint lists in `modules.json`, from token states to one vector a text.
final class SentenceModules {
    private static final Map<String, UnaryOperator<Tensor>> ACTIVATIONS = Map.of(
            "Identity",
            x -> x,
            "Tanh",
            Tensor::tanh,
            "ReLU",
            Tensor::relu,
            "GELU",
            Tensor::gelu,
            "Sigmoid",
            Tensor::sigmoid);

    private final Checkpoint checkpoint;
    private final List<UnaryOperator<Tensor>> steps = new ArrayList<>();
    private List<Pooling> poolings = List.of();

    private SentenceModules(Checkpoint checkpoint) {
        this.checkpoint = checkpoint;
    }

    /// No steps if the checkpoint has no `modules.json`.
    static SentenceModules read(Checkpoint checkpoint) {
        var modules = new SentenceModules(checkpoint);
        checkpoint.find("modules.json").ifPresent(file -> Config.readList(file).forEach(modules::add));
        return modules;
    }

    boolean pools() {
        return !poolings.isEmpty();
    }

    /// From `states` `[batch, tokens, features]` and the boolean `mask` `[batch, tokens]`.
    Tensor apply(Tensor states, Tensor mask) {
        Tensor vector = Tensor.concat(
                poolings.stream().map(pooling -> pooling.apply(states, mask)).toList(), -1);
        for (UnaryOperator<Tensor> step : steps) {
            vector = step.apply(vector);
        }
        return vector;
    }

    private void add(Config module) {
        String type = module.text("type", "");
        String folder = module.text("path", "").isEmpty() ? "" : module.text("path", "") + "/";
        String kind = type.startsWith("sentence_transformers.") ? simpleName(type) : "";
        switch (kind) {
            case "Dropout" -> {}
            case String _ when kind.equals("Transformer") && folder.isEmpty() -> {}
            case String _ when kind.equals("Pooling") && !pools() -> poolings = Pooling.read(settings(folder));
            case String _ when kind.equals("Dense") && pools() -> steps.add(dense(folder));
            case String _
            when kind.equals("LayerNorm") && pools() ->
                steps.add(x -> Norms.layerNorm(x, weights(folder).at("norm"), 1e-5));
            case String _ when kind.equals("Normalize") && pools() -> steps.add(SentenceModules::normalize);
            default ->
                throw module.refusal("the module " + type + " at \"" + folder + "\" is not supported in that place");
        }
    }

    private UnaryOperator<Tensor> dense(String folder) {
        Config config = settings(folder);
        config.refuse("use_residual");
        for (String port : List.of("module_input_name", "module_output_name")) {
            config.choose(port, "sentence_embedding", Map.of("sentence_embedding", true));
        }
        String function = simpleName(config.text("activation_function", "Tanh"));
        UnaryOperator<Tensor> activation = config.choice("activation_function", function, ACTIVATIONS);
        Weights weights = weights(folder).at("linear");
        int outputs = config.size("out_features");
        return x -> activation.apply(
                config.flag("bias", true)
                        ? Dense.linear(x, weights, outputs)
                        : Dense.linearNoBias(x, weights, outputs));
    }

    /// Divides by the length or by 1e-12, whichever is larger, as PyTorch does.
    private static Tensor normalize(Tensor x) {
        return Tensor.of(NormalizationOps.normalizeL2(
                x, List.of(-1), 1e-24, options -> options.epsMode(NormalizeL2.EpsMode.MAX)));
    }

    private Config settings(String folder) {
        return Config.read(checkpoint.require(folder + "config.json"));
    }

    private Weights weights(String folder) {
        return Weights.open(checkpoint.require(folder + "model.safetensors"));
    }

    private static String simpleName(String pythonClass) {
        return pythonClass.substring(pythonClass.lastIndexOf('.') + 1);
    }
}
