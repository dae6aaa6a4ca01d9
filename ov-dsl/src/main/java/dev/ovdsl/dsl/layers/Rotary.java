package dev.ovdsl.dsl.layers;

import static dev.ovdsl.ops.ElementType.F32;

import com.google.common.primitives.Doubles;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Rotary positions (Su et al., 2021). Feature `i` of a head's first half turns together with feature `i` of its
/// second.
///
///     Rotary.Angles angles = Rotary.of(64, 10_000).at(positions);
///     Tensor turned = angles.turn(queries);
public final class Rotary {
    private static final int MAX_FEATURES = 1 << 16;

    private final double[] frequencies;

    private Rotary(double[] frequencies) {
        this.frequencies = frequencies;
    }

    /// For heads of `features`, with frequencies that fall from 1 toward `1 / base`.
    public static Rotary of(int features, double base) {
        Problem.require(
                features > 0 && features % 2 == 0,
                "Rotary positions need an even number of features, not %d",
                features);
        Problem.require(features <= MAX_FEATURES, "A head has at most %d features, not %d", MAX_FEATURES, features);
        Problem.require(base > 0, "The base of rotary positions must be positive, not %s", base);
        return new Rotary(IntStream.range(0, features / 2)
                .mapToDouble(i -> Math.pow(base, -2.0 * i / features))
                .toArray());
    }

    /// Linear scaling: every frequency is divided by `factor`.
    public Rotary slowed(double factor) {
        Problem.require(factor > 0, "The factor of rotary positions must be positive, not %s", factor);
        return new Rotary(
                Arrays.stream(frequencies).map(frequency -> frequency / factor).toArray());
    }

    /// Llama 3's scaling. A frequency that makes under `lowTurns` turns in `trainedLength` positions is divided by
    /// `factor`, one that makes over `highTurns` is kept, and those between are blended.
    public Rotary llama3(double factor, double lowTurns, double highTurns, int trainedLength) {
        Problem.require(
                lowTurns <= highTurns,
                "Llama 3's low frequency factor %s is above the high one, %s",
                lowTurns,
                highTurns);
        double[] blended = slowed(factor).frequencies;
        for (int i = 0; i < blended.length; i++) {
            double turns = trainedLength * frequencies[i] / Math.TAU;
            double kept = Math.clamp((turns - lowTurns) / (highTurns - lowTurns), 0, 1);
            blended[i] += kept * (frequencies[i] - blended[i]);
        }
        return new Rotary(blended);
    }

    /// The angles at the integers `positions`, `[batch, tokens]`. All layers can share them.
    public Angles at(Operand positions) {
        Problem.require(positions.shape().rank() == 2, "Positions are [batch, tokens], not %s", positions.shape());
        Tensor angles = Tensor.of(positions).cast(F32).unsqueeze(1, 3).mul(Doubles.concat(frequencies, frequencies));
        return new Angles(angles.cos(), angles.sin());
    }

    /// Cosines and sines, `[batch, 1, tokens, features]`.
    public record Angles(Tensor cos, Tensor sin) {
        /// Turns queries or keys, `[batch, heads, tokens, features]`.
        public Tensor turn(Operand x) {
            long features = Attention.known(x, 3);
            Problem.require(
                    features == Dense.features(cos),
                    "These angles are for %d features, not %d",
                    Dense.features(cos),
                    features);
            // The plugins know the rotation by exactly these ops.
            Tensor heads = Tensor.of(x);
            List<Tensor> halves = heads.split(List.of(features / 2, features / 2), 3);
            Tensor quarterTurn = Tensor.concat(List.of(halves.get(1).mul(-1), halves.get(0)), -1);
            return heads.mul(cos.cast(x.type())).add(quarterTurn.mul(sin.cast(x.type())));
        }
    }
}
