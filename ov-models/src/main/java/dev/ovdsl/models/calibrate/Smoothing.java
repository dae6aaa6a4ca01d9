package dev.ovdsl.models.calibrate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/// The distance between levels for each input channel of a MatMul. A finer step rounds the channel better and its
/// weights worse, because those shrink beside the others in their rows.
///
/// @param noise as in [Layer.Quantized]
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
record Smoothing(double[] steps, double noise) {
    /// Room for values beyond those of the samples.
    private static final double MARGIN = 1.4;
    /// Every channel gets at least the range that this share of the channels stays within.
    private static final double FLOOR = 0.95;

    /// The least noisy of several. In each, a share of the channels has the step that balances the two errors, and
    /// the outliers have the finest that covers their range.
    static Smoothing best(float[] weights, Channels seen) {
        int columns = seen.size();
        double[] powers = new double[columns];
        for (int i = 0; i < weights.length; i++) {
            powers[i % columns] += (double) weights[i] * weights[i];
        }
        double[] ranges = IntStream.range(0, columns).mapToDouble(seen::range).toArray();
        // A channel that the samples hardly woke may be as loud as the others on other inputs.
        double usual = quantile(Arrays.stream(ranges).filter(range -> range > 0), FLOOR);
        double[] finest = Arrays.stream(ranges)
                .map(range -> Math.max(range, usual) * MARGIN / (Layer.LEVELS - 2))
                .toArray();
        double weakest = Arrays.stream(powers).average().orElseThrow() / 100 + Double.MIN_NORMAL;
        double[] balanced = IntStream.range(0, columns)
                .mapToDouble(c -> Math.pow((seen.variance(c) + finest[c] * finest[c]) / (powers[c] + weakest), 0.25))
                .toArray();
        return DoubleStream.of(0.5, 0.75, 0.9, 0.98)
                .map(share -> quantile(IntStream.range(0, columns).mapToDouble(c -> finest[c] / balanced[c]), share))
                .mapToObj(factor -> IntStream.range(0, columns)
                        .mapToDouble(c -> Math.max(finest[c], factor * balanced[c]))
                        .toArray())
                .map(steps -> new Smoothing(steps, noise(steps, weights, powers, seen)))
                .min(Comparator.comparingDouble(Smoothing::noise))
                .orElseThrow();
    }

    private static double noise(double[] steps, float[] weights, double[] powers, Channels seen) {
        double weightSteps = 0;
        for (int row = 0; row < weights.length / steps.length; row++) {
            weightSteps += Math.pow(Rows.peak(weights, row, steps) / Byte.MAX_VALUE, 2);
        }
        double noise = 0;
        double signal = 0;
        for (int c = 0; c < steps.length; c++) {
            double squaredStep = steps[c] * steps[c];
            noise += Layer.ROUNDING * (squaredStep * powers[c] + weightSteps * seen.variance(c) / squaredStep);
            signal += seen.variance(c) * powers[c];
        }
        return noise / signal;
    }

    private static double quantile(DoubleStream values, double share) {
        double[] sorted = values.sorted().toArray();
        return sorted[(int) (share * (sorted.length - 1))];
    }
}
