package dev.ovdsl.models.architectures;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.Einx;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The ways in which sentence-transformers makes one vector of a text's token states, in the order that it joins them.
enum Pooling {
    CLS("cls", "cls_token"),
    MAX("max", "max_tokens"),
    MEAN("mean", "mean_tokens"),
    MEAN_SQRT_LEN("mean_sqrt_len_tokens", "mean_sqrt_len_tokens"),
    WEIGHTED_MEAN("weightedmean", "weightedmean_tokens"),
    LAST_TOKEN("lasttoken", "lasttoken");

    private final String mode;
    private final String flag;

    Pooling(String mode, String flagSuffix) {
        this.mode = mode;
        this.flag = "pooling_mode_" + flagSuffix;
    }

    /// Newer checkpoints name their modes, and older ones have a flag for each.
    static List<Pooling> read(Config config) {
        Map<String, Pooling> byMode = Stream.of(values()).collect(Collectors.toMap(one -> one.mode, one -> one));
        List<Pooling> chosen = config.has("pooling_mode")
                ? config.texts("pooling_mode").stream()
                        .map(mode -> config.choice("pooling_mode", mode, byMode))
                        .toList()
                : Stream.of(values())
                        .filter(one -> config.flag(one.flag, false))
                        .toList();
        if (chosen.isEmpty()) {
            throw config.refusal("no pooling mode is switched on");
        }
        return chosen;
    }

    /// From `states` `[batch, tokens, features]` and the boolean `mask` `[batch, tokens]`.
    Tensor apply(Tensor states, Tensor mask) {
        Tensor real = mask.cast(F32);
        return switch (this) {
            case CLS -> weightedSum(states, ranks(real).equal(1).cast(F32));
            case MAX -> mask.unsqueeze(-1).where(states, -1e9).max(1);
            case MEAN -> weightedSum(states, real).div(total(real));
            case MEAN_SQRT_LEN -> weightedSum(states, real).div(total(real).sqrt());
            case WEIGHTED_MEAN -> weightedSum(states, ranks(real)).div(total(ranks(real)));
            case LAST_TOKEN -> weightedSum(states, real.mul(ranks(real).equal(total(real))));
        };
    }

    /// 1, 2, 3, ... at real tokens, and 0 at padding.
    private static Tensor ranks(Tensor real) {
        return real.mul(real.cumSum(1));
    }

    private static Tensor weightedSum(Tensor states, Tensor weights) {
        return Einx.dot("b [t], b [t] f -> b f", weights, states);
    }

    private static Tensor total(Tensor weights) {
        return weights.keepDims().sum(1).maximum(1e-9);
    }
}
