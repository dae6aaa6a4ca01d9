package dev.ovdsl.models.calibrate;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.compress.WeightUse;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// A layer's weights as i8 levels with one scale for each row, which is all that the integer kernels take.
@SuppressWarnings("ArrayRecordComponent") // never compared, and too large to copy
record Rows(byte[] levels, float[] scales) {
    static float[] read(WeightUse use) {
        var weights = new float[(int) use.matrix().size()];
        use.matrix().read(0, (int) use.matrix().rows(), weights);
        return weights;
    }

    /// Rounds the weights, after multiplying each column by its factor.
    static Rows round(float[] weights, double[] factors) {
        int columns = factors.length;
        var levels = new byte[weights.length];
        var scales = new float[weights.length / columns];
        for (int row = 0; row < scales.length; row++) {
            double peak = peak(weights, row, factors);
            double scale = peak == 0 ? 1 : peak / Byte.MAX_VALUE;
            scales[row] = (float) scale;
            for (int c = 0; c < columns; c++) {
                levels[row * columns + c] = (byte) Math.rint(weights[row * columns + c] * factors[c] / scale);
            }
        }
        return new Rows(levels, scales);
    }

    static double peak(float[] weights, int row, double[] factors) {
        double peak = 0;
        for (int c = 0; c < factors.length; c++) {
            peak = Math.max(peak, Math.abs(weights[row * factors.length + c] * factors[c]));
        }
        return peak;
    }

    boolean isFinite() {
        return IntStream.range(0, scales.length).allMatch(row -> Float.isFinite(scales[row]));
    }

    /// The layer of `use` on a quantised input and these weights, which have this shape.
    Tensor apply(WeightUse use, Tensor input, long... shape) {
        long[] eachRow = new long[shape.length];
        Arrays.fill(eachRow, 1);
        eachRow[0] = scales.length;
        Tensor weights = Tensor.constant(NdArray.wrap(levels, shape)).cast(F32).mul(NdArray.wrap(scales, eachRow));
        Node layer = use.feed(
                use.user().withInputs(List.of(input.output(), use.value())).labelled(null), weights.output());
        return Tensor.of(layer.output());
    }
}
