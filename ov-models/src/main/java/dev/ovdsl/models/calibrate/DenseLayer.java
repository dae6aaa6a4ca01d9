package dev.ovdsl.models.calibrate;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.compress.WeightUse;
import dev.ovdsl.ops.opset.conversion.ConversionOps;

/// A MatMul. Each input channel is rounded on a grid of its own, and the weights and a bias undo the differences. So an
/// outlier channel costs the others nothing.
record DenseLayer(WeightUse use, Channels seen) implements Layer {
    @Override
    public Quantized quantize() {
        float[] weights = Rows.read(use);
        Smoothing smoothing = Smoothing.best(weights, seen);
        double[] steps = smoothing.steps();
        int columns = steps.length;
        var factors = new float[columns];
        var shifts = new float[columns];
        var meanLevels = new double[columns];
        for (int c = 0; c < columns; c++) {
            factors[c] = (float) (1 / steps[c]);
            shifts[c] = (float) (Byte.MIN_VALUE - firstLevel(c, steps[c]));
            meanLevels[c] = seen.mean(c) * factors[c] + shifts[c];
        }
        Rows rows = Rows.round(weights, steps);
        float[] bias = bias(weights, rows, meanLevels);
        return new Quantized(this, smoothing.noise(), x -> {
            // The CPU fuses these steps. It refuses a FakeQuantize with a range for each channel past the second axis.
            int low = Byte.MIN_VALUE;
            int high = Byte.MAX_VALUE;
            Tensor levels =
                    Tensor.of(ConversionOps.fakeQuantize(x.mul(factors).add(shifts), low, high, low, high, LEVELS));
            return rows.apply(use, levels, bias.length, columns).add(bias);
        });
    }

    /// Where a channel's grid starts, in whole steps, so that zero stays exact. Its spare room goes to the side on
    /// which the values spread further.
    private double firstLevel(int channel, double step) {
        double below =
                seen.range(channel) > 0 ? (seen.mean(channel) - seen.lowest(channel)) / seen.range(channel) : 0.5;
        return Math.floor(seen.mean(channel) / step - below * (LEVELS - 1));
    }

    /// What makes the result exact for the mean input.
    private float[] bias(float[] weights, Rows rows, double[] meanLevels) {
        var bias = new float[rows.scales().length];
        for (int row = 0, at = 0; row < bias.length; row++) {
            double missing = 0;
            for (int c = 0; c < meanLevels.length; c++, at++) {
                missing += weights[at] * seen.mean(c) - meanLevels[c] * rows.levels()[at] * rows.scales()[row];
            }
            bias[row] = (float) missing;
        }
        return bias;
    }
}
