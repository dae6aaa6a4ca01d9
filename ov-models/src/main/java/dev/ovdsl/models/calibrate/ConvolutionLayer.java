package dev.ovdsl.models.calibrate;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.compress.WeightUse;
import dev.ovdsl.ops.opset.conversion.ConversionOps;
import java.util.Arrays;

/// A convolution. Its input has one grid, on which zero is level 0 because it pads with zeros.
record ConvolutionLayer(WeightUse use, Channels seen) implements Layer {
    @Override
    public Quantized quantize() {
        int first = seen.lowest(0) < 0 ? Byte.MIN_VALUE : 0;
        int last = first + LEVELS - 1;
        double step = Math.max(-seen.lowest(0), seen.highest(0)) / last;
        var ones = new double[use.matrix().columns()];
        Arrays.fill(ones, 1);
        Rows rows = Rows.round(Rows.read(use), ones);
        double noise = rows.isFinite() ? ROUNDING * step * step / seen.variance(0) : Double.NaN;
        return new Quantized(this, noise, x -> {
            var rounded = ConversionOps.fakeQuantize(x, first * step, last * step, first * step, last * step, LEVELS);
            return rows.apply(use, Tensor.of(rounded), use.value().shape().toLongArray());
        });
    }
}
