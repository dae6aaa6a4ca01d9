package dev.ovdsl.models.architectures;

import dev.ovdsl.dsl.Weights;
import dev.ovdsl.models.hub.Checkpoint;
import java.util.Map;

/// What an [Architecture] builds from.
///
/// @param config the checkpoint's `config.json`
/// @param fixedSizes the named sizes that will be fixed or bounded once the model is built, as they were given
public record Source(Checkpoint checkpoint, Config config, Map<String, ?> fixedSizes) {
    /// Opens the weights, and downloads them if need be. Check the config first, so that a refusal costs no download.
    public Weights openWeights() {
        config.refuse("quantization_config");
        return Weights.open(checkpoint.weights());
    }
}
