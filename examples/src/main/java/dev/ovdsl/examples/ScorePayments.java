package dev.ovdsl.examples;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.STRING;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.Einx;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.Core;
import java.util.List;
import java.util.Map;

/// Scores payments for risk. Feature preparation, embedding lookup and a small network are one graph, so a server
/// takes the raw columns and nothing has to be prepared twice.
///
/// The weights are plain Java arrays, as your own training would give them. These are made up for the example.
public final class ScorePayments {
    private static final float[] AMOUNT_BANDS = {10, 100, 1000};
    private static final float[][] BAND_VECTORS = {{-0.2f, 0.1f}, {-0.5f, 0}, {0.3f, 0.1f}, {1.2f, 0.4f}};
    private static final float[][] MERCHANT_VECTORS = {{0.1f, -0.1f}, {-0.2f, 0.1f}, {0.2f, 0.2f}, {0, -0.2f}};
    private static final float[][] HIDDEN = {
        {0.3f, 1.1f, -0.9f, 0.8f, 0.2f, 0.5f, 0.1f}, {-0.1f, -0.4f, 0.7f, -0.3f, 0.1f, 0.2f, -0.5f}
    };
    private static final float[] RISK = {1.1f, -0.8f};

    private ScorePayments() {}

    /// Scores three payments.
    public static void main(String[] args) {
        var payments = Map.of(
                "amount", NdArray.of(new float[] {24.9f, 2400, 180}),
                "hour", NdArray.of(new int[] {13, 3, 19}),
                "account_days", NdArray.of(new float[] {900, Float.NaN, 45}),
                "merchant", NdArray.of(new String[] {"corner bakery", "gift-cards.example", "book shop"}));
        try (var core = Core.create();
                var compiled = core.compile(model(), "CPU")) {
            IO.println(compiled.run(payments));
        }
    }

    static Model model() {
        var g = new Graph("payments");
        Shape column = Shape.of("batch");
        Tensor amount = g.input("amount", F32, column);
        Tensor hour = g.input("hour", I32, column);
        Tensor accountDays = g.input("account_days", F32, column);
        Tensor merchant = g.input("merchant", STRING, column);

        Tensor features;
        try (var _ = g.scope("features")) {
            Tensor atNight = hour.add(2).mod(24).less(8);
            Tensor seniority = accountDays.fillNaN(0).div(365).clamp(0, 2);
            features = Tensor.concat(
                    List.of(
                            Tensor.stack(List.of(amount.add(1).log().sub(4), atNight, seniority), -1),
                            g.constant(BAND_VECTORS).gather(amount.bucketize(AMOUNT_BANDS), 0),
                            g.constant(MERCHANT_VECTORS).gather(merchant.hashBucket(MERCHANT_VECTORS.length), 0)),
                    -1);
        }
        try (var _ = g.scope("network")) {
            Tensor hidden = Einx.dot("b [i], o [i] -> b o", features, HIDDEN).relu();
            return g.output("risk", hidden.matmul(RISK).sub(2).sigmoid()).build();
        }
    }
}
