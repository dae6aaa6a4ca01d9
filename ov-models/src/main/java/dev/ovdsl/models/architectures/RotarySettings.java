package dev.ovdsl.models.architectures;

import dev.ovdsl.dsl.layers.Rotary;
import java.util.Map;
import java.util.function.Supplier;

/// Rotary positions as `config.json` spells them: in `rope_parameters`, or in the older `rope_theta` and
/// `rope_scaling`.
final class RotarySettings {
    private RotarySettings() {}

    static Rotary read(Config config, int features) {
        Config rope = config.at(config.count("rope_scaling") > 0 ? "rope_scaling" : "rope_parameters");
        if (rope.number("partial_rotary_factor", config.number("partial_rotary_factor", 1)) != 1) {
            throw config.refusal("partial_rotary_factor is not 1, and ovdsl cannot build that");
        }
        Rotary plain = Rotary.of(features, rope.number("rope_theta", config.number("rope_theta", 10_000)));
        int trained = config.size(
                "original_max_position_embeddings",
                rope.size("original_max_position_embeddings", config.size("max_position_embeddings", 2048)));
        Map<String, Supplier<Rotary>> kinds = Map.of(
                "default", () -> plain,
                "linear", () -> plain.slowed(rope.positive("factor")),
                "llama3",
                        () -> plain.llama3(
                                rope.positive("factor"),
                                rope.positive("low_freq_factor"),
                                rope.positive("high_freq_factor"),
                                trained));
        return rope.choose(rope.has("rope_type") ? "rope_type" : "type", "default", kinds)
                .get();
    }
}
