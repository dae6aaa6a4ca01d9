package dev.ovdsl.ops.compress;

import java.util.Arrays;

/// Rounds many groups of weights to signed integers, with one scale to a group.
///
/// A lane holds the same place of every group. So each loop runs across the groups, long and free of reductions and
/// branches, and the JIT vectorises it.
final class Groups {
    /// Adding this leaves a float's nearest integer in the low bits of the sum.
    private static final float ROUNDER = 0x1.8p23f;

    /// Smaller groups become zeros: the inverse of their scale would overflow.
    private static final float NEGLIGIBLE = 1e-30f;
    /// The levels that a group's largest weight is tried at in 4 bits. Past 8 it is clipped, for the good of the rest.
    private static final float[] PEAK_LEVELS = {7.2f, 7.6f, 8f, 8.35f, 8.7f, 9.1f, 9.6f};

    private final float[][] lanes;
    private final float[] highest;
    private final float[] lowest;
    private final float[] inverses;
    private final float[] products;
    private final float[] squares;
    private final float[] fits;
    private final float[] scales;
    private final float[] low;
    private final float[] high;
    private int count;

    Groups(int size, int capacity) {
        lanes = new float[size][capacity];
        highest = new float[capacity];
        lowest = new float[capacity];
        inverses = new float[capacity];
        products = new float[capacity];
        squares = new float[capacity];
        fits = new float[capacity];
        scales = new float[capacity];
        low = new float[capacity];
        high = new float[capacity];
    }

    int capacity() {
        return scales.length;
    }

    /// The scale of each group, after rounding. It is negative where that gives the largest weight the extra level.
    float[] scales() {
        return scales;
    }

    void load(float[] values, int groups) {
        count = groups;
        Arrays.fill(highest, 0);
        Arrays.fill(lowest, 0);
        for (int place = 0; place < lanes.length; place++) {
            gather(values, place, lanes.length, lanes[place], count);
            widen(lanes[place], lowest, highest, count);
        }
    }

    boolean isFinite() {
        for (int g = 0; g < count; g++) {
            if (!Float.isFinite(highest[g] + lowest[g])) {
                return false;
            }
        }
        return true;
    }

    /// Writes a byte for each weight.
    void roundTo8Bits(byte[] target) {
        for (int g = 0; g < count; g++) {
            scales[g] = Math.max(highest[g], -lowest[g]) / Byte.MAX_VALUE;
        }
        invertScales();
        for (int place = 0; place < lanes.length; place++) {
            round(lanes[place], inverses, low, count, Byte.MAX_VALUE);
            scatter(low, target, place, lanes.length, count);
        }
    }

    /// Writes half a byte for each weight, with the scale of several that leaves the least squared error.
    void roundTo4Bits(byte[] target) {
        Arrays.fill(fits, -1);
        for (float level : PEAK_LEVELS) {
            tryPeakAt(level);
        }
        invertScales();
        for (int place = 0; place < lanes.length; place += 2) {
            round(lanes[place], inverses, low, count, 7);
            round(lanes[place + 1], inverses, high, count, 7);
            scatterPairs(low, high, target, place / 2, lanes.length / 2, count);
        }
    }

    private void tryPeakAt(float level) {
        aimPeaks(level);
        Arrays.fill(products, 0);
        Arrays.fill(squares, 0);
        for (float[] lane : lanes) {
            accumulate(lane, inverses, products, squares, count);
        }
        keepBetter(level);
    }

    private void aimPeaks(float level) {
        for (int g = 0; g < count; g++) {
            float peak = Math.copySign(Math.max(highest[g], -lowest[g]), highest[g] + lowest[g]);
            inverses[g] = Math.abs(peak) < NEGLIGIBLE ? 0 : -level / peak;
        }
    }

    /// With the levels fixed, least squares gives the best scale, and how much of the group that explains.
    private void keepBetter(float level) {
        for (int g = 0; g < count; g++) {
            float factor = products[g] / Math.max(squares[g], 1);
            float fit = factor * products[g] / (level * level);
            if (fit > fits[g]) {
                fits[g] = fit;
                scales[g] = inverses[g] == 0 ? 0 : factor / inverses[g];
            }
        }
    }

    private void invertScales() {
        for (int g = 0; g < count; g++) {
            inverses[g] = Math.abs(scales[g]) < NEGLIGIBLE ? 0 : 1 / scales[g];
        }
    }

    /// The nearest level plus [#ROUNDER]. It stays a float: the JIT does not vectorise a loop that makes it an int.
    private static float nearest(float value, float most) {
        return Math.max(-most - 1, Math.min(most, value)) + ROUNDER;
    }

    private static void gather(float[] values, int first, int stride, float[] lane, int count) {
        for (int g = 0; g < count; g++) {
            lane[g] = values[first + g * stride];
        }
    }

    private static void widen(float[] lane, float[] lowest, float[] highest, int count) {
        for (int g = 0; g < count; g++) {
            lowest[g] = Math.min(lowest[g], lane[g]);
            highest[g] = Math.max(highest[g], lane[g]);
        }
    }

    private static void accumulate(float[] lane, float[] inverses, float[] products, float[] squares, int count) {
        for (int g = 0; g < count; g++) {
            float exact = lane[g] * inverses[g];
            float level = nearest(exact, 7) - ROUNDER;
            products[g] += level * exact;
            squares[g] += level * level;
        }
    }

    private static void round(float[] lane, float[] inverses, float[] levels, int count, float most) {
        for (int g = 0; g < count; g++) {
            levels[g] = nearest(lane[g] * inverses[g], most);
        }
    }

    private static void scatterPairs(float[] low, float[] high, byte[] target, int first, int stride, int count) {
        for (int g = 0; g < count; g++) {
            int pair = (Float.floatToRawIntBits(low[g]) & 0xf) | (Float.floatToRawIntBits(high[g]) << 4);
            target[first + g * stride] = (byte) pair;
        }
    }

    private static void scatter(float[] levels, byte[] target, int first, int stride, int count) {
        for (int g = 0; g < count; g++) {
            target[first + g * stride] = (byte) Float.floatToRawIntBits(levels[g]);
        }
    }
}
