package dev.ovdsl.models.calibrate;

import dev.ovdsl.ops.NdArray;
import java.util.Arrays;
import java.util.Locale;

/// How far one output of a quantised model is from the original's.
///
/// @param meanCosine the mean cosine between the two, over the vectors in the last axis
/// @param relativeError the length of the difference, as a share of the original's length
public record Deviation(double meanCosine, double relativeError) {
    @Override
    public String toString() {
        return String.format(Locale.ROOT, "mean cosine %.4f, relative error %.4f", meanCosine, relativeError);
    }

    /// Adds up samples.
    static final class Sum {
        private double cosines;
        private long vectors;
        private double errorPower;
        private double power;

        /// A result of another shape counts as wholly wrong.
        void add(NdArray expected, NdArray actual) {
            long[] dims = expected.dims();
            float[] exact = expected.toFloatArray();
            float[] rounded = Arrays.equals(dims, actual.dims()) ? actual.toFloatArray() : new float[exact.length];
            int length = dims.length == 0 ? 1 : (int) dims[dims.length - 1];
            for (int start = 0; start < exact.length; start += length) {
                add(exact, rounded, start, start + length);
            }
        }

        private void add(float[] exact, float[] rounded, int from, int to) {
            double product = 0;
            double exactPower = 0;
            double roundedPower = 0;
            for (int i = from; i < to; i++) {
                if (Float.isFinite(exact[i])) {
                    product += (double) exact[i] * rounded[i];
                    exactPower += (double) exact[i] * exact[i];
                    roundedPower += (double) rounded[i] * rounded[i];
                }
            }
            power += exactPower;
            errorPower += Math.max(0, exactPower + roundedPower - 2 * product);
            if (exactPower > 0) {
                cosines += roundedPower == 0 ? 0 : product / Math.sqrt(exactPower * roundedPower);
                vectors++;
            }
        }

        Deviation total() {
            return new Deviation(
                    vectors == 0 ? 1 : cosines / vectors, errorPower == 0 ? 0 : Math.sqrt(errorPower / power));
        }
    }
}
